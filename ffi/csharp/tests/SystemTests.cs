using System;
using System.Linq;
using System.Numerics;
using static Footwork.Tests.Support;

namespace Footwork.Tests;

internal static class SystemTests
{
    public static void ACharacterWalksUpARampInUnitysAxes()
    {
        Vector3[] vertices =
        {
            new(-2, 0, -2), new(2, 0, -2), new(-2, 0, 2), new(2, 0, 2), new(-2, 1, 5), new(2, 1, 5), new(-2, 1, 30), new(2, 1, 30),
        };
        ushort[] indices = { 0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5, 4, 6, 5, 5, 6, 7 };
        using var ramp = Shape.Mesh(vertices, indices, HostSpace.Unity);
        using var world = new World();
        world.Add(ramp);
        using var character = new Character(Vector3.Zero);
        Walk(character, world, Forward with { Sprint = true }, 120);
        Vector3 feet = HostSpace.Unity.PointToHost(character.Info.Feet);
        Near(feet.Z, 15.2f, 0.05f);
        Near(feet.Y, 1, 0.02f);
    }

    public static void AJumpIsReportedAndADashGoesItsDistance()
    {
        using var world = Floor();
        using var character = new Character(Vector3.Zero, new CharacterConfig { Radius = 0.4f });
        character.Settle(world);
        character.Step(world, new Intent { Jump = true }, Tick);
        Equal(character.GetEvents().Single().Kind, CharacterEventKind.Jumped);
        character.StartMove(new TimedMove { Displacement = Vector3.UnitX * 4, Duration = 0.25f });
        Equal(character.TimedMove?.Duration, 0.25f);
        Walk(character, world, default, 15);
        Near(character.Info.Feet.X, 4, 0.01f);
    }

    public static void CharactersInACrowdBlockOneAnother()
    {
        using var world = Floor();
        using Character walker = new(Vector3.Zero), blocker = new(new Vector3(0, 0, -2));
        var crowd = new[] { walker, blocker };
        var intents = new Intent[2];
        intents[0].Movement = Vector2.UnitY;
        foreach (Character character in crowd) character.AddBody(world, 1);
        for (int tick = 0; tick < 60; tick++)
        {
            Character.StepMany(crowd, world, intents, Tick);
            Character.UpdateBodies(crowd, world);
        }
        Near(walker.Info.Feet.Z, -2 + 2 * walker.Config.Radius, 0.05f);
    }

    public static void APlayerWalksByItsKeysAndDisposesOnlyWhatItMade()
    {
        using var world = Floor();
        using var character = new Character(Vector3.Zero);
        var player = new Player(new PlayerConfig { Space = HostSpace.Unity }, character);
        player.Controls.RequestLock();
        player.Controls.LockGranted();
        player.Controls.Key(Key.W, true);
        for (int frame = 0; frame < 60; frame++) player.Frame(world, Tick);
        Near(player.LastFrame.Model.Position.Z, 4.4f, 0.2f);
        player.Dispose();
        Throws<ObjectDisposedException>(() => player.Controls.Update(Tick));
        Equal(character.Info.Grounded, true);
    }

    public static void FeetFindAStep()
    {
        using var world = Floor();
        AddBox(world, new Vector3(0.5f, 0.1f, 0.5f), new Vector3(0, 0.1f, 0));
        Vector3[] bones = { new(0, 0.9f, 0), new(0, 0.5f, -0.05f), new(0, 0.08f, 0) };
        var (stance, legs) = (new Stance(), new[] { new Leg() });
        Joint[] joints = Array.Empty<Joint>();
        for (int frame = 0; frame < 120; frame++) stance.Step(world, legs, joints = Chain.LayOut(bones), Vector3.Zero, Tick);
        Near(joints[2].Position.Y, 0.28f, 0.01f);
        Throws<ArgumentException>(() => stance.Step(world, legs, new Joint[2], Vector3.Zero, Tick), "joints");
    }

    public static void ARailCameraAndATweenFollowAPath()
    {
        using var path = new MotionPath(PathKind.Polyline, new[] { new Vector3(0, 2, 5), new Vector3(8, 2, 5) }, closed: false);
        using var tween = new Tween(new TweenConfig { Duration = 2, Easing = Easing.Linear });
        tween.Advance(0.5f);
        Near(tween.Along(path).Position.X, 2, 1e-4f);
        using var world = Floor();
        using var camera = new Camera("rail", new CameraMode(CameraPreset.Rail) { Path = path });
        Near(camera.Update(world, new CameraTarget(), Tick).Position.Z, 5, 1e-3f);
    }

    public static void HanoiIsSolvedByItsHints()
    {
        using var board = new Hanoi(new HanoiConfig { Discs = 3 }, start: new uint[] { 1, 1, 1 });
        int moves = 0;
        for (; board.Hint() is { } hint; moves++) Equal(board.Play(hint.From, hint.To), HanoiOutcome.Moved);
        Equal(moves, 7);
        Equal(board.GetPosition().All(peg => peg == 2), true);
    }

    public static void SettingsGoToTextAndBack()
    {
        using Controls first = new(new InputConfig { InvertPitch = true }), second = new();
        using var camera = Camera.Default();
        Settings.ReadToml(second, camera, Settings.ToToml(first, camera));
        Equal(second.Config.InvertPitch, true);
    }
}
