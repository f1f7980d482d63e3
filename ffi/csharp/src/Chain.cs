using System;
using System.Numerics;

namespace Footwork;

public static unsafe partial class Chain
{
    /// <summary>A chain of free joints through points of its parent's space, with each bone along its joint's +X.</summary>
    public static Joint[] LayOut(ReadOnlySpan<Vector3> points)
    {
        var joints = new Joint[points.Length];
        fixed (Joint* firstJoint = joints)
        fixed (Vector3* firstPoint = points.Opened())
            Native.Check(Ffi.fwk_chain_lay_out((FwkJoint*)firstJoint, (UIntPtr)points.Length, (uint)sizeof(Joint), (FwkVec3*)firstPoint));
        return joints;
    }
}
