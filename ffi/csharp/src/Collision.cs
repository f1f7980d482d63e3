using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Footwork;

/// <summary>Your engine's collision, for <see cref="World.Hosted"/>. It answers in Footwork's axes and unit.</summary>
/// <remarks>An impossible answer or an exception fails the call that asked, and that call changes nothing.</remarks>
public abstract class Collision
{
    /// <summary>Answers as <see cref="World.CastRay"/> does.</summary>
    public abstract Hit? CastRay(in Ray ray, Filter filter);

    /// <summary>Answers as <see cref="World.Sweep"/> does.</summary>
    public abstract Hit? Sweep(in Sweep sweep, Filter filter);

    /// <summary>Reports each contact of a capsule.</summary>
    public abstract void Contacts(in Capsule capsule, Filter filter, Reporter<Contact> contacts);

    /// <summary>Where a collider is now. It lets characters ride what moves.</summary>
    public virtual Pose? ColliderPose(ColliderId collider) => null;

    /// <summary>A collider's latest move. It tells a move from a teleport, and gives surfaces their velocity.</summary>
    public virtual ColliderMove? LastMove(ColliderId collider) => null;

    /// <summary>Reports the latest move of each collider that passed through a box, so that those push by sweep.</summary>
    public virtual void MovesNear(Vector3 low, Vector3 high, Filter filter, Reporter<ColliderMove> moves) { }

    /// <summary>A collider's material, which can make a trigger water or a ladder.</summary>
    public virtual Material? Material(ColliderId collider) => null;
}

/// <summary>Takes the answers to one question.</summary>
public readonly unsafe ref struct Reporter<T> where T : unmanaged
{
    /// <summary>There is one native function for each kind of answer.</summary>
    private static ReportFunction? report;

    private readonly void* sink;

    internal Reporter(IntPtr function, void* sink)
    {
        report ??= Marshal.GetDelegateForFunctionPointer<ReportFunction>(function);
        this.sink = sink;
    }

    /// <summary>Gives one answer.</summary>
    public void Report(T answer)
    {
        if (typeof(T) == typeof(ColliderMove)) ColliderMove.Sized((ColliderMove*)&answer);
        report?.Invoke(sink, &answer);
    }

    /// <summary>Gives an answer that fails the call.</summary>
    internal void Fail() => report!(sink, null);
}

[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
internal unsafe delegate void ReportFunction(void* sink, void* answer);
