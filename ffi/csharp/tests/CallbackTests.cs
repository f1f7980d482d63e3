using System;
using System.Numerics;
using static Footwork.Tests.Support;

namespace Footwork.Tests;

internal static class CallbackTests
{
    public static void AModeMovesTheCharacterAndItsDataRollsBack()
    {
        using var world = Floor();
        using var character = new Character(Vector3.Zero);
        var (jetpack, held) = (new Jetpack(), new Intent { JumpHeld = true });
        byte[] start = character.Save();
        ulong Fly()
        {
            for (int tick = 0; tick < 60; tick++) character.StepWith(world, jetpack, held, Tick);
            return character.Checksum;
        }
        ulong first = Fly();
        Near(character.Info.Feet.Y, 2.8f, 0.2f);
        character.Restore(start);
        Equal(Fly(), first);
    }

    public static void AModesExceptionComesOutOfTheStepWhichChangesNothing()
    {
        using var world = Floor();
        using var character = new Character(Vector3.Zero);
        var jetpack = new Jetpack { Fault = new InvalidOperationException("out of fuel") };
        ulong before = character.Checksum;
        Equal(Throws<Exception>(() => Character.StepManyWith(new[] { character }, world, jetpack, new[] { Forward }, Tick)), jetpack.Fault);
        Equal(character.Checksum, before);
    }

    public static void AHostsPlatformCarriesACharacterAfterACollection()
    {
        using var level = new World();
        ColliderId deck = AddBox(level, new Vector3(2, 0.5f, 2), new Vector3(0, -0.5f, 0));
        level.SetMaterial(deck, new Material { Tag = 7 });
        using var hosted = World.Hosted(new Forwarding(level));
        using var character = new Character(Vector3.Zero);
        character.Settle(hosted);
        GC.Collect();
        for (int tick = 1; tick <= 60; tick++)
        {
            level.MoveTo(deck, new Pose(new Vector3(tick * Tick * 3, -0.5f, 0)));
            character.Step(hosted, default, Tick);
        }
        Near(character.Info.Feet.X, 3, 0.01f);
        Equal(character.GroundMaterial?.Tag, 7u);
    }

    public static void AHostsExceptionComesOutOfTheStepWhichChangesNothing()
    {
        using var level = Floor();
        var host = new Forwarding(level) { Fault = new InvalidOperationException("no scene") };
        using var hosted = World.Hosted(host);
        using var character = new Character(Vector3.UnitY);
        ulong before = character.Checksum;
        Equal(Throws<Exception>(() => character.Step(hosted, Forward, Tick)), host.Fault);
        Equal(character.Checksum, before);
        host.Fault = null;
        Walk(character, hosted, Forward, 60);
        Equal(character.Info.Grounded, true);
    }

    public static void HooksTellPlayersApart()
    {
        using var world = Floor();
        using Player one = new(), two = new();
        var hooks = new Driving { Driven = two };
        for (int frame = 0; frame < 60; frame++) Player.FrameTogether(new[] { one, two }, world, Tick, hooks);
        Equal(one.LastFrame.Model.Position.Z, 0);
        Near(two.LastFrame.Model.Position.Z, -4.4f, 0.2f);
        Near(hooks.Seconds, 1, 2 * Tick);
    }

    public static void AHookThatBeginsAFrameOrDisposesItsPlayerIsRefused()
    {
        using var world = Floor();
        using var player = new Player();
        var hooks = new Driving { Driven = player };
        foreach (Action meddle in new Action[] { () => player.Frame(world, Tick, hooks), player.Dispose })
        {
            hooks.Meddle = meddle;
            Equal(Throws<FootworkException>(() => player.Frame(world, 0.1f, hooks)).Status, Status.Busy);
        }
        hooks.Meddle = null;
        Equal(player.Frame(world, 0.1f, hooks).Velocity.Z < -1, true);
    }

    public static void ACameraStaysOverTerrain()
    {
        using var world = new World();
        using var camera = new Camera("chase", new CameraMode(CameraPreset.Chase));
        camera.SetTerrain((x, z) => z > 1 ? 4 : 0);
        GC.Collect();
        float over = camera.Update(world, new CameraTarget(), Tick).Position.Y;
        camera.SetTerrain(null);
        camera.Reset();
        Equal(over > 4 && camera.Update(world, new CameraTarget(), Tick).Position.Y < 4, true);
    }

    private sealed class Driving : PlayerHooks
    {
        internal Player? Driven;
        internal Action? Meddle;
        internal float Seconds;

        public override void BeforeTick(float dt)
        {
            Seconds += dt;
            Meddle?.Invoke();
        }

        public override void BeforeStep(Player player, ref Intent intent)
        {
            if (player == Driven) intent.Movement = Vector2.UnitY;
        }
    }
}
