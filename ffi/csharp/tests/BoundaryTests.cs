using System;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.InteropServices;
using static Footwork.Tests.Support;

namespace Footwork.Tests;

internal static class BoundaryTests
{
    public static void EveryStructHasTheSizeOfItsRawTwin()
    {
        Assembly library = typeof(World).Assembly;
        var pairs = library.GetExportedTypes().Where(type => type.IsValueType && !type.IsEnum && !type.IsByRefLike)
            .Select(type => (Safe: type, Raw: library.GetType(
                $"Footwork.Fwk{type.Name}" + (type.Name is "CharacterEvent" or "CharacterContact" ? "Info" : ""))))
            .Where(pair => pair.Raw != null).ToList();
        Equal(pairs.Count > 50, true);
        foreach (var (safe, raw) in pairs) Equal((safe.Name, SizeOf(safe)), (safe.Name, SizeOf(raw!)));
    }

    public static void ARefusalNamesItsCauseAndChangesNothing()
    {
        Equal(Throws<FootworkException>(() => Shape.Sphere(float.NaN), "radius").Status, Status.NotFinite);
        using var character = new Character(Vector3.Zero);
        Throws<FootworkException>(() => character.Config = character.Config with { Height = -1 }, "height");
        Equal(character.Config.Height, new CharacterConfig().Height);
        Throws<FootworkException>(() => character.SetMode((MovementMode)99), "mode");
        Throws<ArgumentNullException>(() => character.Step(null!, Forward, Tick), "world");
        Throws<ArgumentException>(() => new Plan(3, new uint[2], new uint[3]), "start");
        Throws<ArgumentException>(() => Shape.Mesh(new Vector3[4]), "three corners");
        Throws<ArgumentException>(() => Keys.FromName("W\0"), "zero character");
    }

    public static void ADisposedObjectSaysSo()
    {
        var world = Floor();
        using var character = new Character(Vector3.Zero);
        world.Dispose();
        world.Dispose();
        Throws<ObjectDisposedException>(() => character.Step(world, Forward, Tick), "World");
    }

    public static void ABufferThatIsTooSmallIsRefused()
    {
        using var character = new Character(Vector3.Zero);
        foreach (int length in new[] { 0, 3 })
            Equal(Throws<FootworkException>(() => character.Save(new byte[length])).Status, Status.BufferTooSmall);
        Equal(character.Save(new byte[4096]).SequenceEqual(character.Save()), true);
    }

    public static void TextCrossesAsUtf8()
    {
        using var camera = new Camera("près ☃", new CameraMode(CameraPreset.Chase));
        camera.InsertMode("far", new CameraMode(CameraPreset.Orbit) { BlendTime = 0 });
        Equal(camera.GetModeName(), "près ☃");
        Throws<FootworkException>(() => camera.SetMode("où"), "où");
        camera.SetBlend(new[] { ("près ☃", 1f), ("far", 3f) });
        using var world = Floor();
        for (int frame = 0; frame < 200; frame++) camera.Update(world, new CameraTarget(), Tick);
        Near(camera.GetWeight("far"), 0.75f, 1e-3f);
    }

    public static void TheDefaultFilterIsCs()
    {
        using var world = Floor();
        using var ball = Shape.Sphere(1);
        using var character = new Character(new Vector3(0, 2, 0));
        ColliderId trigger = world.Add(ball, new ColliderConfig { Kind = ColliderKind.Trigger, Pose = new Pose(new Vector3(0, 7, 0)) });
        ColliderId body = character.AddBody(world, layers: 2);
        var down = new Ray(new Vector3(0, 9, 0), -Vector3.UnitY, 20);
        Equal(world.CastRay(down)?.Collider, body);
        Equal(world.CastRay(down, new Filter { Triggers = true })?.Collider, trigger);
        Equal(world.CastRay(down, new Filter { Ignore = new[] { body } })?.Distance, 9);
        Equal(world.CastRay(down, new Filter { Layers = 1 })?.Distance, 9);
        Equal(world.CastRay(down, new Filter { Solids = false, Characters = false }), null);
    }

    public static void AFrameAllocatesNothing()
    {
        using var level = Floor();
        using var hosted = World.Mixed(new Forwarding(level));
        using var player = new Player();
        var crowd = new[] { new Character(Vector3.UnitX * 3), new Character(Vector3.UnitX * 5) };
        var (intents, hooks) = (new Intent[2], new PlayerHooks { Movement = new Jetpack() });
        var (limb, joints) = (new Limb(), Chain.LayOut(new[] { Vector3.Zero, Vector3.UnitX, new Vector3(1, 1, 0) }));
        string mode = player.Camera.GetModeName();
        Span<CharacterEvent> events = stackalloc CharacterEvent[Limits.MaxFrameEvents];
        Span<byte> saved = stackalloc byte[2048];
        long before = 0;
        for (int frame = 0; frame < 400; frame++)
        {
            if (frame == 100) before = GC.GetAllocatedBytesForCurrentThread();
            player.Camera.SetMode(mode);
            Frame drawn = player.Frame(hosted, Tick, hooks);
            player.GetEvents(events);
            Character.StepMany(crowd, level, intents, Tick);
            crowd[0].Restore(crowd[0].Save(saved));
            level.CastRay(new Ray(drawn.Camera.Position, -Vector3.UnitY, 9));
            limb.Solve(drawn.CameraForward, Vector3.UnitY);
            Chain.Reach(joints, Vector3.UnitY);
        }
        Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
        foreach (Character character in crowd) character.Dispose();
    }

    private static int SizeOf(Type type) =>
        (int)typeof(BoundaryTests).GetMethod(nameof(ManagedSize), BindingFlags.NonPublic | BindingFlags.Static)!
            .MakeGenericMethod(type).Invoke(null, null)!;

    private static int ManagedSize<T>() where T : struct => MemoryMarshal.AsBytes(new T[1].AsSpan()).Length;
}
