using System;

namespace Footwork;

public sealed unsafe partial class Hanoi
{
    /// <summary>
    /// Creates a board that waits for the player. <paramref name="start"/> and <paramref name="goal"/> each hold the
    /// peg of every disc, or are empty for a tower on the first peg and on the last.
    /// </summary>
    public Hanoi(HanoiConfig? config = null, ReadOnlySpan<uint> start = default, ReadOnlySpan<uint> goal = default)
        : this(Create(config ?? new HanoiConfig(), start, goal)) { }

    private static FwkHanoiId Create(HanoiConfig config, ReadOnlySpan<uint> start, ReadOnlySpan<uint> goal)
    {
        if (!start.IsEmpty) Native.CheckLength(start.Length, (int)config.Discs, nameof(start));
        if (!goal.IsEmpty) Native.CheckLength(goal.Length, (int)config.Discs, nameof(goal));
        FwkHanoiId made;
        fixed (uint* startAt = start.Opened(), goalAt = goal.Opened())
            Native.Check(Ffi.fwk_hanoi_create((FwkHanoiConfig*)HanoiConfig.Sized(&config), startAt, goalAt, &made));
        return made;
    }
}
