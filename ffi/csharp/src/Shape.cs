using System;
using System.Numerics;

namespace Footwork;

public sealed unsafe partial class Shape
{
    /// <summary>A copy of a mesh, with three indices for each triangle, in <paramref name="space"/> if given.</summary>
    public static Shape Mesh(ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices, HostSpace? space = null) =>
        Mesh(vertices, indices, FwkIndexFormat.Uint32, indices.Length, space);

    /// <summary>A copy of a mesh with 16-bit indices.</summary>
    public static Shape Mesh(ReadOnlySpan<Vector3> vertices, ReadOnlySpan<ushort> indices, HostSpace? space = null) =>
        Mesh(vertices, indices, FwkIndexFormat.Uint16, indices.Length, space);

    /// <summary>A copy of a mesh in which each three vertices are a triangle.</summary>
    public static Shape Mesh(ReadOnlySpan<Vector3> vertices, HostSpace? space = null) =>
        Mesh(vertices, ReadOnlySpan<int>.Empty, FwkIndexFormat.None, vertices.Length, space);

    private static Shape Mesh<TIndex>(
        ReadOnlySpan<Vector3> vertices, ReadOnlySpan<TIndex> indices, FwkIndexFormat format, int corners, HostSpace? space)
        where TIndex : unmanaged
    {
        if (corners % 3 != 0) throw new ArgumentException($"A mesh has three corners for each triangle, not {corners} in all.");
        FwkMesh mesh;
        FwkShapeId made;
        Native.Check(Ffi.fwk_mesh_init(&mesh, (uint)sizeof(FwkMesh)));
        if (space is { } given) mesh.space = *(FwkHostSpace*)&given;
        (mesh.index_format, mesh.vertex_count, mesh.triangle_count) = (format, (UIntPtr)vertices.Length, (UIntPtr)(corners / 3));
        fixed (Vector3* firstVertex = vertices.Opened())
        fixed (TIndex* firstIndex = indices.Opened())
        {
            mesh.vertices = firstVertex;
            mesh.indices = firstIndex;
            Native.Check(Ffi.fwk_shape_create_mesh(&mesh, &made));
        }
        return new Shape(made);
    }
}
