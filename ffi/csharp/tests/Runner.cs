using System;
using System.Linq;
using System.Numerics;
using System.Reflection;

namespace Footwork.Tests;

/// <summary>Runs every public static method of the classes whose names end in Tests.</summary>
internal static class Runner
{
    private static int Main()
    {
        int failures = 0;
        var classes = typeof(Runner).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"));
        var tests = classes.SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToList();
        foreach (MethodInfo test in tests)
        {
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException failure)
            {
                failures++;
                Console.Error.WriteLine($"{test.Name}: {failure.InnerException}");
            }
        }
        Console.WriteLine($"{tests.Count - failures} of {tests.Count} passed, with {8 * IntPtr.Size}-bit pointers");
        return failures;
    }
}

internal static class Support
{
    internal const float Tick = 1f / 60;

    internal static Intent Forward => new() { Movement = Vector2.UnitY };

    internal static void Equal<T>(T got, T wanted)
    {
        if (!Equals(got, wanted)) throw new Exception($"got {got}, not {wanted}");
    }

    internal static void Near(float got, float wanted, float within)
    {
        if (!(Math.Abs(got - wanted) <= within)) throw new Exception($"got {got}, not {wanted}");
    }

    internal static T Throws<T>(Action action, string mention = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception) when (exception.Message.Contains(mention))
        {
            return exception;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    internal static World Floor()
    {
        var world = new World();
        using var plane = Shape.Plane();
        world.Add(plane);
        return world;
    }

    internal static ColliderId AddBox(World world, Vector3 halfExtents, Vector3 position)
    {
        using var box = Shape.Cuboid(halfExtents);
        return world.Add(box, new ColliderConfig { Pose = new Pose(position) });
    }

    internal static void Walk(Character character, World world, Intent intent, int ticks)
    {
        while (ticks-- > 0) character.Step(world, intent, Tick);
    }
}

/// <summary>A host whose collision is another world.</summary>
internal sealed class Forwarding : Collision
{
    private readonly World world;

    internal Forwarding(World world) => this.world = world;

    internal Exception? Fault { get; set; }

    public override Hit? CastRay(in Ray ray, Filter filter) => world.CastRay(ray, filter);

    public override Hit? Sweep(in Sweep sweep, Filter filter) => Fault == null ? world.Sweep(sweep, filter) : throw Fault;

    public override void Contacts(in Capsule capsule, Filter filter, Reporter<Contact> contacts)
    {
        Span<Contact> buffer = stackalloc Contact[16];
        foreach (Contact contact in world.Contacts(capsule, buffer, filter)) contacts.Report(contact);
    }

    public override Pose? ColliderPose(ColliderId collider) => world.GetCollider(collider).Pose;

    public override Material? Material(ColliderId collider) => world.GetMaterial(collider);
}

/// <summary>Rises while jump is held, and counts its ticks in the mode's data.</summary>
internal sealed class Jetpack : IMovement
{
    internal Exception? Fault { get; set; }

    public void Tick(Mover mover, in Intent intent, float dt)
    {
        mover.SetData(mover.GetData<int>() + 1);
        if (intent.JumpHeld) mover.SetVelocity(Vector3.UnitY * 3);
        mover.HandOver(MovementMode.Walk, intent, dt);
        if (Fault != null) throw Fault;
    }
}
