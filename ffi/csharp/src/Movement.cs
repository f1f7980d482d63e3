using System;
using System.Runtime.InteropServices;

namespace Footwork;

/// <summary>A game's own movement mode.</summary>
public interface IMovement
{
    /// <summary>
    /// Moves the character for one substep. It may call only the mover. An exception fails the step, leaves the
    /// character as it was, and comes out of the call that began the step.
    /// </summary>
    void Tick(Mover mover, in Intent intent, float dt);
}

public readonly unsafe ref partial struct Mover
{
    internal static readonly void* Callback = Callbacks.Pointer<TickFunction>(OnTick);

    private Mover(FwkMoverId id) => Id = id;

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void TickFunction(void* user, FwkMoverId mover, Intent* intent, float dt);

    /// <summary>Its id, for the functions of <see cref="Ffi"/>.</summary>
    public FwkMoverId Id { get; }

    /// <summary>The mode's own state, of at most <see cref="Limits.MaxModeDataBytes"/>. It starts as zeros.</summary>
    public T GetData<T>() where T : unmanaged
    {
        T data = default;
        GetData(new Span<byte>(&data, sizeof(T)));
        return data;
    }

    /// <summary>Keeps the mode's own state with the character's, so that it is saved and rolled back.</summary>
    public void SetData<T>(T data) where T : unmanaged => SetData(new ReadOnlySpan<byte>(&data, sizeof(T)));

    internal static void Tick(IMovement movement, FwkMoverId mover, Intent* intent, float dt)
    {
        try
        {
            movement.Tick(new Mover(mover), in *intent, dt);
        }
        catch (Exception exception)
        {
            Callbacks.Keep(exception);
            // The exception takes the place of a reason.
            byte noReason = 0;
            Ffi.fwk_mover_fail(mover, &noReason);
        }
    }

    [MonoPInvokeCallback(typeof(TickFunction))]
    private static void OnTick(void* user, FwkMoverId mover, Intent* intent, float dt) =>
        Tick(Callbacks.Target<IMovement>(user), mover, intent, dt);
}

public sealed unsafe partial class Character
{
    /// <summary>Advances by <paramref name="dt"/> seconds, with a game's own mode in place of the built-in ones.</summary>
    public void StepWith(World world, IMovement movement, Intent intent, float dt)
    {
        using var user = new User(Native.Given(movement, nameof(movement)));
        var mode = new FwkMovement { tick = Mover.Callback, user = user.Pointer };
        Native.Check(Ffi.fwk_character_step_with(Id, Native.Given(world, nameof(world)).Id, mode, (FwkIntent*)Intent.Sized(&intent), dt));
    }

    /// <summary>Steps several characters with a game's own mode, each with its own intent.</summary>
    public static void StepManyWith(
        ReadOnlySpan<Character> characters, World world, IMovement movement, ReadOnlySpan<Intent> intents, float dt)
    {
        Native.CheckLength(intents.Length, characters.Length, nameof(intents));
        using var ids = Native.Ids(characters, nameof(characters));
        using var user = new User(Native.Given(movement, nameof(movement)));
        var mode = new FwkMovement { tick = Mover.Callback, user = user.Pointer };
        fixed (ulong* firstId = ids)
        fixed (Intent* firstIntent = intents.Opened())
            Native.Check(Ffi.fwk_character_step_many_with(
                (FwkCharacterId*)firstId, (UIntPtr)characters.Length, Native.Given(world, nameof(world)).Id, mode,
                (FwkIntent*)Intent.Sized(firstIntent, intents.Length), dt, null, null));
    }
}
