using System;

namespace Footwork;

/// <summary>An object that lives in the native library until it is disposed.</summary>
/// <remarks>
/// It has no finalizer: players and cameras hold their parts by id, where the collector cannot see them.
/// </remarks>
public abstract class Owned : IDisposable
{
    private ulong bits;

    // A library that is older than this one would lack functions, or read structs short.
    static Owned() => Native.Check(Ffi.fwk_check_version(Ffi.FWK_VERSION_MAJOR, Ffi.FWK_VERSION_MINOR));

    private protected Owned(ulong bits) => this.bits = bits;

    internal ulong Bits => bits != 0 ? bits : throw new ObjectDisposedException(GetType().Name);

    /// <summary>Destroys it. A second call does nothing.</summary>
    /// <exception cref="FootworkException">Another call is using it, and it lives on.</exception>
    public void Dispose()
    {
        if (bits == 0) return;
        Native.Check(Destroy(bits));
        bits = 0;
        ReleaseManaged();
    }

    private protected abstract FwkStatus Destroy(ulong bits);

    /// <summary>Lets go of what the native object was using.</summary>
    private protected virtual void ReleaseManaged() { }
}
