using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Footwork;

/// <summary>
/// What every callback shares. IL2CPP can call back only a static method that is marked, so the game's
/// object travels as a handle in <c>user</c>. No exception may cross native code, so the first is kept, and
/// thrown when the native call has returned.
/// </summary>
internal static unsafe class Callbacks
{
    /// <summary>The collector must not take a delegate that native code can call.</summary>
    private static readonly List<Delegate> Alive = new();

    [ThreadStatic]
    private static ExceptionDispatchInfo? kept;

    internal static bool HasFailed => kept != null;

    internal static void* Pointer<T>(T callback) where T : Delegate
    {
        lock (Alive) Alive.Add(callback);
        return (void*)Marshal.GetFunctionPointerForDelegate(callback);
    }

    internal static T Target<T>(void* user) => (T)GCHandle.FromIntPtr((IntPtr)user).Target;

    internal static void Keep(Exception exception) => kept ??= ExceptionDispatchInfo.Capture(exception);

    internal static void RethrowKept()
    {
        if (kept is not { } failure) return;
        kept = null;
        failure.Throw();
    }
}

/// <summary>A game's object as a callback's <c>user</c>, until this is disposed.</summary>
internal readonly unsafe struct User : IDisposable
{
    private readonly GCHandle handle;

    internal User(object? target) => handle = target == null ? default : GCHandle.Alloc(target);

    internal void* Pointer => (void*)GCHandle.ToIntPtr(handle);

    public void Dispose()
    {
        if (handle.IsAllocated) handle.Free();
    }
}

/// <summary>IL2CPP and Mono's ahead-of-time compiler know this attribute by its name alone.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute : Attribute
{
    public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

    public Type DelegateType { get; }
}
