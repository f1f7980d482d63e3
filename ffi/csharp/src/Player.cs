using System;
using System.Runtime.InteropServices;

namespace Footwork;

/// <summary>The game's part in each tick of a player's frame.</summary>
/// <remarks>If a hook throws, no more of them run, and the frame throws the same when it ends.</remarks>
public class PlayerHooks
{
    /// <summary>The game's own mode, in place of the built-in ones.</summary>
    public IMovement? Movement { get; set; }

    /// <summary>Runs once a tick, before any player steps: move platforms and other characters here.</summary>
    public virtual void BeforeTick(float dt) { }

    /// <summary>Runs just before a player steps: change the intent, record it, or start a move.</summary>
    public virtual void BeforeStep(Player player, ref Intent intent) { }
}

public sealed unsafe partial class Player
{
    private static readonly void* BeforeTickCallback = Callbacks.Pointer<BeforeTickFunction>(OnBeforeTick);
    private static readonly void* BeforeStepCallback = Callbacks.Pointer<BeforeStepFunction>(OnBeforeStep);
    private static readonly void* MovementCallback = Callbacks.Pointer<Mover.TickFunction>(OnMovement);

    private readonly Owned?[] made = new Owned?[3];

    /// <summary>The hooks and the next player of the frame that this one is in.</summary>
    private (PlayerHooks? Hooks, Player? Next) inFrame;

    /// <summary>Creates a player. It makes each part that is not given, and disposes of those with itself.</summary>
    public Player(PlayerConfig? config = null, Character? character = null, Controls? controls = null, Camera? camera = null)
        : this(Assemble(config ?? new PlayerConfig(), character, controls, camera))
    {
        made[0] = character == null ? Character : null;
        made[1] = controls == null ? Controls : null;
        made[2] = camera == null ? Camera : null;
    }

    private Player((FwkPlayerId Id, Character Character, Controls Controls, Camera Camera) parts) : this(parts.Id) =>
        (Character, Controls, Camera) = (parts.Character, parts.Controls, parts.Camera);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void BeforeTickFunction(void* user, float dt);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void BeforeStepFunction(void* user, FwkPlayerId player, Intent* intent);

    /// <summary>Moves in the ticks.</summary>
    public Character Character { get; } = null!;

    /// <summary>Takes the devices' events. Pausing it stops the ticks too.</summary>
    public Controls Controls { get; } = null!;

    /// <summary>Follows the character.</summary>
    public Camera Camera { get; } = null!;

    /// <summary>What the last frame ended with.</summary>
    public Frame LastFrame
    {
        get
        {
            Frame frame;
            Native.Check(Ffi.fwk_player_get_frame(Id, (FwkFrame*)&frame, (uint)sizeof(Frame)));
            return frame;
        }
    }

    /// <summary>Plays a frame of <paramref name="dt"/> seconds, and returns what to draw.</summary>
    public Frame Frame(World world, float dt, PlayerHooks? hooks = null)
    {
        Player self = this;
        FrameTogether(MemoryMarshal.CreateReadOnlySpan(ref self, 1), world, dt, hooks);
        return LastFrame;
    }

    /// <summary>Plays one frame of several players, as in split screen. Read each one's <see cref="LastFrame"/>.</summary>
    public static void FrameTogether(ReadOnlySpan<Player> players, World world, float dt, PlayerHooks? hooks = null)
    {
        using var ids = Native.Ids(players, nameof(players));
        Span<Player> linked = players.Opened();
        var table = new FwkPlayerHooks { struct_size = (uint)sizeof(FwkPlayerHooks) };
        // A frame begun from a hook is refused, and must leave the links of the one around it alone.
        bool isHooked = hooks != null && !players.IsEmpty && !AnyIsInFrame(linked);
        using var user = new User(isHooked ? linked[0] : null);
        if (isHooked)
        {
            for (int at = 0; at < players.Length; at++)
                linked[at].inFrame = (hooks, at + 1 < players.Length ? linked[at + 1] : null);
            table.user = user.Pointer;
            table.before_tick = BeforeTickCallback;
            table.before_step = BeforeStepCallback;
            table.movement = hooks!.Movement == null ? null : MovementCallback;
        }
        try
        {
            fixed (ulong* first = ids)
                Native.Check(Ffi.fwk_player_frame_together(
                    (FwkPlayerId*)first, (UIntPtr)players.Length, Native.Given(world, nameof(world)).Id, &table, dt));
        }
        finally
        {
            for (int at = 0; isHooked && at < players.Length; at++) linked[at].inFrame = default;
        }
    }

    private protected override void ReleaseManaged()
    {
        foreach (Owned? part in made) part?.Dispose();
    }

    private static bool AnyIsInFrame(Span<Player> players)
    {
        foreach (Player player in players)
            if (player.inFrame.Hooks != null) return true;
        return false;
    }

    private static (FwkPlayerId, Character, Controls, Camera) Assemble(
        PlayerConfig config, Character? givenCharacter, Controls? givenControls, Camera? givenCamera)
    {
        Character character = givenCharacter ?? new Character(default);
        Controls controls = givenControls ?? new Controls();
        Camera camera = givenCamera ?? Camera.Default();
        try
        {
            FwkPlayerId id;
            (config.CharacterId, config.ControlsId, config.CameraId) = (character.Id, controls.Id, camera.Id);
            Native.Check(Ffi.fwk_player_create((FwkPlayerConfig*)PlayerConfig.Sized(&config), &id));
            return (id, character, controls, camera);
        }
        catch
        {
            if (givenCharacter == null) character.Dispose();
            if (givenControls == null) controls.Dispose();
            if (givenCamera == null) camera.Dispose();
            throw;
        }
    }

    [MonoPInvokeCallback(typeof(BeforeTickFunction))]
    private static void OnBeforeTick(void* user, float dt)
    {
        try
        {
            if (!Callbacks.HasFailed) Callbacks.Target<Player>(user).inFrame.Hooks!.BeforeTick(dt);
        }
        catch (Exception exception)
        {
            Callbacks.Keep(exception);
        }
    }

    [MonoPInvokeCallback(typeof(BeforeStepFunction))]
    private static void OnBeforeStep(void* user, FwkPlayerId id, Intent* intent)
    {
        try
        {
            Player player = Callbacks.Target<Player>(user);
            while (player.Bits != id.bits) player = player.inFrame.Next!;
            if (!Callbacks.HasFailed) player.inFrame.Hooks!.BeforeStep(player, ref *intent);
        }
        catch (Exception exception)
        {
            Callbacks.Keep(exception);
        }
    }

    [MonoPInvokeCallback(typeof(Mover.TickFunction))]
    private static void OnMovement(void* user, FwkMoverId mover, Intent* intent, float dt) =>
        Mover.Tick(Callbacks.Target<Player>(user).inFrame.Hooks!.Movement ?? BuiltIn.Movement, mover, intent, dt);

    /// <summary>For the rest of a frame in which a hook took the game's mode away.</summary>
    private sealed class BuiltIn : IMovement
    {
        internal static readonly BuiltIn Movement = new();

        public void Tick(Mover mover, in Intent intent, float dt) => mover.HandOver(mover.Info.Mode, intent, dt);
    }
}
