using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Footwork;

public partial struct CameraMode
{
    /// <summary>A first-person mode.</summary>
    public CameraMode() : this(CameraPreset.FirstPerson) { }

    /// <summary>Rail: the path that it runs on. A camera keeps a copy.</summary>
    public MotionPath Path { set => PathId = Native.Given(value, nameof(value)).Id; }
}

public sealed unsafe partial class Camera
{
    private static readonly void* TerrainCallback = Callbacks.Pointer<TerrainFunction>(OnTerrain);

    private User terrain;

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate float TerrainFunction(void* user, float x, float z);

    /// <summary>Switches to a weighted mix of modes. The weights may change every frame.</summary>
    public void SetBlend(ReadOnlySpan<(string Name, float Weight)> weights)
    {
        var modes = weights.Opened();
        int length = 0;
        foreach (var (name, _) in modes) length += Native.Utf8Length(name, nameof(weights));
        using var names = new Rented<byte>(length);
        using var raw = new Rented<FwkCameraWeight>(weights.Length);
        fixed (byte* firstName = names)
        fixed (FwkCameraWeight* firstWeight = raw)
        {
            for (int at = 0, used = 0; at < weights.Length; at++)
            {
                firstWeight[at] = new FwkCameraWeight { name = firstName + used, weight = modes[at].Weight };
                used += Encoding.UTF8.GetBytes(modes[at].Name, names.Items[used..]);
                firstName[used++] = 0;
            }
            Native.Check(Ffi.fwk_camera_set_blend(Id, firstWeight, (UIntPtr)weights.Length));
        }
    }

    /// <summary>
    /// Keeps the clearance over a height function as well as over the world, or with null stops doing so. It gives
    /// the ground's Y at an X and a Z, or negative infinity where there is none.
    /// </summary>
    public void SetTerrain(Func<float, float, float>? height)
    {
        FwkCameraId id = Id;
        var next = new User(height);
        FwkStatus status = height == null
            ? Ffi.fwk_camera_clear_terrain(id)
            : Ffi.fwk_camera_set_terrain(id, TerrainCallback, next.Pointer);
        if (status == FwkStatus.Ok) (terrain, next) = (next, terrain);
        next.Dispose();
        Native.Check(status);
    }

    private protected override void ReleaseManaged() => terrain.Dispose();

    [MonoPInvokeCallback(typeof(TerrainFunction))]
    private static float OnTerrain(void* user, float x, float z)
    {
        try
        {
            return Callbacks.Target<Func<float, float, float>>(user)(x, z);
        }
        catch (Exception exception)
        {
            Callbacks.Keep(exception);
            return float.NaN;
        }
    }
}
