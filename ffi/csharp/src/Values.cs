using System;
using System.Numerics;

namespace Footwork;

/// <summary>Names a collider within its world. The default names none.</summary>
/// <param name="Bits">Your own collision chooses these for its colliders, from 1 to <see cref="uint.MaxValue"/>.</param>
public readonly record struct ColliderId(ulong Bits)
{
    /// <summary>The id of the collider that is added with this key, in any world.</summary>
    public static unsafe ColliderId FromKey(ulong key)
    {
        FwkColliderId id;
        Native.Check(Ffi.fwk_collider_id_from_key(key, &id));
        return new ColliderId(id.bits);
    }

    /// <summary>Opaque.</summary>
    public ulong Bits { get; } = Bits;
}

/// <summary>A moment that a world can rewind to.</summary>
/// <param name="Bits">Opaque.</param>
public readonly record struct Checkpoint(ulong Bits)
{
    /// <summary>Opaque.</summary>
    public ulong Bits { get; } = Bits;
}

public partial struct Pose
{
    /// <summary>At the origin, and not turned.</summary>
    public Pose() : this(Vector3.Zero) { }

    /// <summary>At a position, and not turned.</summary>
    public Pose(Vector3 position) : this(position, Quaternion.Identity) { }
}

public partial struct HostSpace
{
    /// <summary>Unity's axes, in metres.</summary>
    public static HostSpace Unity => new(Axes.Unity, 1);
}

/// <summary>Which colliders a query sees. By default: solids and characters on every layer.</summary>
public unsafe ref struct Filter
{
    // Kept as differences from the default, so that `default` is that.
    private uint hiddenLayers;
    private bool hidesSolids, hidesCharacters;

    internal Filter(FwkFilter* raw)
    {
        (hiddenLayers, hidesSolids, hidesCharacters) = (~raw->layers, !raw->solids, !raw->characters);
        Triggers = raw->triggers;
        Ignore = new ReadOnlySpan<ColliderId>(raw->ignore, (int)raw->ignore_count);
    }

    /// <summary>A collider is seen if it shares a bit with this mask.</summary>
    public uint Layers { readonly get => ~hiddenLayers; set => hiddenLayers = ~value; }

    /// <summary>Colliders that are never seen.</summary>
    public ReadOnlySpan<ColliderId> Ignore { get; set; }

    /// <summary>Whether solids are seen.</summary>
    public bool Solids { readonly get => !hidesSolids; set => hidesSolids = !value; }

    /// <summary>Whether characters' bodies are seen.</summary>
    public bool Characters { readonly get => !hidesCharacters; set => hidesCharacters = !value; }

    /// <summary>Whether triggers are seen.</summary>
    public bool Triggers { get; set; }

    internal readonly FwkFilter* ToRaw(ColliderId* pinnedIgnore, FwkFilter* raw)
    {
        *raw = new FwkFilter
        {
            struct_size = (uint)sizeof(FwkFilter),
            layers = Layers,
            ignore = (FwkColliderId*)pinnedIgnore,
            ignore_count = (UIntPtr)Ignore.Length,
            solids = Solids,
            characters = Characters,
            triggers = Triggers,
        };
        return raw;
    }
}
