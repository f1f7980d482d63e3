using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Footwork;

public sealed unsafe partial class World
{
    private User host;

    /// <summary>A world that passes every query to your engine's collision, and can hold no colliders.</summary>
    public static World Hosted(Collision collision) => Over(collision, isMixed: false);

    /// <summary>A world that asks your engine's collision, and also holds colliders, such as characters' bodies.</summary>
    public static World Mixed(Collision collision) => Over(collision, isMixed: true);

    private protected override void ReleaseManaged() => host.Dispose();

    private static World Over(Collision collision, bool isMixed)
    {
        FwkCollisionCallbacks table = HostCallbacks.Table;
        var host = new User(Native.Given(collision, nameof(collision)));
        table.user = host.Pointer;
        FwkWorldId made;
        FwkStatus status = isMixed ? Ffi.fwk_world_create_mixed(&table, &made) : Ffi.fwk_world_create_hosted(&table, &made);
        if (status != FwkStatus.Ok) host.Dispose();
        Native.Check(status);
        return new World(made) { host = host };
    }
}

/// <summary>
/// Passes a hosted world's questions to a <see cref="Collision"/>. After an exception each gives an impossible
/// answer, so that the native call fails and changes nothing.
/// </summary>
internal static unsafe class HostCallbacks
{
    internal static readonly FwkCollisionCallbacks Table = new()
    {
        struct_size = (uint)sizeof(FwkCollisionCallbacks),
        cast_ray = Callbacks.Pointer<CastFunction>(OnCastRay),
        sweep = Callbacks.Pointer<CastFunction>(OnSweep),
        contacts = Callbacks.Pointer<ContactsFunction>(OnContacts),
        collider_pose = Callbacks.Pointer<LookUpFunction>(OnColliderPose),
        last_move = Callbacks.Pointer<LookUpFunction>(OnLastMove),
        moves_near = Callbacks.Pointer<MovesFunction>(OnMovesNear),
        material = Callbacks.Pointer<LookUpFunction>(OnMaterial),
    };

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate byte CastFunction(void* user, void* question, FwkFilter* filter, Hit* hit);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void ContactsFunction(void* user, Capsule* capsule, FwkFilter* filter, IntPtr report, void* sink);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate byte LookUpFunction(void* user, FwkColliderId collider, void* answer);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void MovesFunction(void* user, FwkVec3 low, FwkVec3 high, FwkFilter* filter, IntPtr report, void* sink);

    private static Collision Host(void* user) => Callbacks.Target<Collision>(user);

    private static byte Give<T>(T? answer, void* place) where T : unmanaged
    {
        if (answer is { } found) *(T*)place = found;
        return answer.HasValue ? (byte)1 : (byte)0;
    }

    private static byte Fail<T>(Exception exception, T impossible, void* place) where T : unmanaged
    {
        Callbacks.Keep(exception);
        return Give<T>(impossible, place);
    }

    [MonoPInvokeCallback(typeof(CastFunction))]
    private static byte OnCastRay(void* user, void* ray, FwkFilter* filter, Hit* hit)
    {
        try { return Give(Host(user).CastRay(in *(Ray*)ray, new Filter(filter)), hit); }
        catch (Exception exception) { return Fail(exception, new Hit { Distance = float.NaN }, hit); }
    }

    [MonoPInvokeCallback(typeof(CastFunction))]
    private static byte OnSweep(void* user, void* sweep, FwkFilter* filter, Hit* hit)
    {
        try { return Give(Host(user).Sweep(in *(Sweep*)sweep, new Filter(filter)), hit); }
        catch (Exception exception) { return Fail(exception, new Hit { Distance = float.NaN }, hit); }
    }

    [MonoPInvokeCallback(typeof(ContactsFunction))]
    private static void OnContacts(void* user, Capsule* capsule, FwkFilter* filter, IntPtr report, void* sink)
    {
        var contacts = new Reporter<Contact>(report, sink);
        try { Host(user).Contacts(in *capsule, new Filter(filter), contacts); }
        catch (Exception exception) { Callbacks.Keep(exception); contacts.Fail(); }
    }

    [MonoPInvokeCallback(typeof(MovesFunction))]
    private static void OnMovesNear(void* user, FwkVec3 low, FwkVec3 high, FwkFilter* filter, IntPtr report, void* sink)
    {
        var moves = new Reporter<ColliderMove>(report, sink);
        try { Host(user).MovesNear(*(Vector3*)&low, *(Vector3*)&high, new Filter(filter), moves); }
        catch (Exception exception) { Callbacks.Keep(exception); moves.Fail(); }
    }

    [MonoPInvokeCallback(typeof(LookUpFunction))]
    private static byte OnColliderPose(void* user, FwkColliderId collider, void* pose)
    {
        try { return Give(Host(user).ColliderPose(new ColliderId(collider.bits)), pose); }
        catch (Exception exception) { return Fail(exception, new Pose(new Vector3(float.NaN)), pose); }
    }

    [MonoPInvokeCallback(typeof(LookUpFunction))]
    private static byte OnLastMove(void* user, FwkColliderId collider, void* moved)
    {
        try
        {
            byte found = Give(Host(user).LastMove(new ColliderId(collider.bits)), moved);
            ColliderMove.Sized((ColliderMove*)moved);
            return found;
        }
        catch (Exception exception) { return Fail(exception, default(ColliderMove), moved); }
    }

    [MonoPInvokeCallback(typeof(LookUpFunction))]
    private static byte OnMaterial(void* user, FwkColliderId collider, void* material)
    {
        try
        {
            byte found = Give(Host(user).Material(new ColliderId(collider.bits)), material);
            Material.Sized((Material*)material);
            return found;
        }
        catch (Exception exception) { return Fail(exception, default(Material), material); }
    }
}
