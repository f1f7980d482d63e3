// Footwork from C#, in Unity's axes. With --layout, it prints C assertions of every struct's layout.
using System;
using System.Linq;
using System.Runtime.InteropServices;
using Footwork;
using static Footwork.Ffi;

static unsafe class Program {
    static readonly FwkHostSpace Unity = new FwkHostSpace { axes = FwkAxes.Unity, units_per_meter = 1 };

    static void Main(string[] arguments) {
        if (arguments.Contains("--layout")) {
            PrintLayout();
            return;
        }
        Check(fwk_check_version(FWK_VERSION_MAJOR, FWK_VERSION_MINOR));
        Marshal.PrelinkAll(typeof(Ffi));
        WalkUpARamp();
        AskOurOwnCollision();
        FwkShapeId shape;
        Require(fwk_shape_create_sphere(float.NaN, &shape) == FwkStatus.NotFinite
                && LastError().Contains("radius"), "a bad number is refused by name");
    }

    static void WalkUpARamp() {
        // A floor, a ramp that rises 1 m along +Z, and a landing: one strip, as a Mesh holds it.
        float[] vertices = { -2, 0, -2, 2, 0, -2, -2, 0, 2, 2, 0, 2, -2, 1, 5, 2, 1, 5, -2, 1, 30, 2, 1, 30 };
        ushort[] indices = { 0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5, 4, 6, 5, 5, 6, 7 };
        FwkMesh mesh;
        FwkShapeId shape;
        Check(fwk_mesh_init(&mesh, (uint)sizeof(FwkMesh)));
        fixed (float* firstVertex = vertices)
        fixed (ushort* firstIndex = indices) {
            mesh.vertices = firstVertex;
            mesh.vertex_count = (UIntPtr)(vertices.Length / 3);
            mesh.indices = firstIndex;
            mesh.triangle_count = (UIntPtr)(indices.Length / 3);
            mesh.index_format = FwkIndexFormat.Uint16;
            mesh.space = Unity;
            Check(fwk_shape_create_mesh(&mesh, &shape));
        }
        FwkWorldId world;
        Check(fwk_world_create(&world));
        Check(fwk_world_add(world, shape, null, null));
        Check(fwk_shape_destroy(shape));

        FwkCharacterConfig config;
        FwkCharacterId player;
        FwkIntent intent;
        Check(fwk_character_config_init(&config, (uint)sizeof(FwkCharacterConfig)));
        Check(fwk_character_create(&config, new FwkVec3(), &player));
        Check(fwk_intent_init(&intent, (uint)sizeof(FwkIntent)));
        intent.movement.y = 1;
        intent.sprint = true;
        for (int tick = 0; tick < 100; tick++) Check(fwk_character_step(player, world, &intent, 0.02f));

        FwkCharacterInfo info;
        FwkVec3 feet;
        Check(fwk_character_get_info(player, &info, (uint)sizeof(FwkCharacterInfo)));
        Check(fwk_point_to_host(Unity, info.feet, &feet));
        // Two seconds at 8 m/s, less the tenth of a second that it takes to get going.
        Require(Math.Abs(feet.z - 15.2) < 0.05, "forward is Unity's +Z");
        Require(info.grounded && !info.crouched && Math.Abs(feet.y - 1) < 0.02, "the player is up the ramp");
        Check(fwk_character_destroy(player));
        Check(fwk_world_destroy(world));
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    delegate byte Cast(void* user, void* question, FwkFilter* filter, FwkHit* hit);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    delegate void Contacts(void* user, FwkCapsule* capsule, FwkFilter* filter, void* report, void* sink);

    // Static, because the collector must not take a delegate while a world can call it.
    static readonly Cast RayToWater = (user, question, filter, hit) => {
        FwkVec3 origin = ((FwkRay*)question)->origin;
        *hit = new FwkHit { point = origin, normal = new FwkVec3 { y = 1 }, distance = origin.y - 2 };
        hit->point.y = 2;
        return 1;
    };
    static readonly Cast NoSweep = (user, question, filter, hit) => 0;
    static readonly Contacts NoContacts = (user, capsule, filter, report, sink) => {};

    static void AskOurOwnCollision() {
        FwkCollisionCallbacks callbacks;
        FwkWorldId world;
        Check(fwk_collision_callbacks_init(&callbacks, (uint)sizeof(FwkCollisionCallbacks)));
        callbacks.cast_ray = (void*)Marshal.GetFunctionPointerForDelegate(RayToWater);
        callbacks.sweep = (void*)Marshal.GetFunctionPointerForDelegate(NoSweep);
        callbacks.contacts = (void*)Marshal.GetFunctionPointerForDelegate(NoContacts);
        Check(fwk_world_create_hosted(&callbacks, &world));
        bool found;
        float height;
        Check(fwk_world_ground_height(world, new FwkVec3 { y = 9 }, 20, null, &found, &height));
        Require(found && height == 2, "a delegate answers a query");
        Check(fwk_world_destroy(world));
    }

    static void PrintLayout() {
        Console.WriteLine("#include <footwork.h>");
        var structs = typeof(Ffi).Assembly.GetTypes().Where(type => type.IsValueType && !type.IsEnum);
        foreach (Type type in structs.Where(type => type.Name.StartsWith("Fwk"))) {
            Console.WriteLine($"_Static_assert(sizeof({type.Name}) == {Marshal.SizeOf(type)}, \"size\");");
            foreach (string field in type.GetFields().Select(field => field.Name))
                Console.WriteLine($"_Static_assert(offsetof({type.Name}, {field}) == {Marshal.OffsetOf(type, field)}, \"offset\");");
        }
    }

    static string LastError() => new string((sbyte*)fwk_last_error());

    static void Check(FwkStatus status) {
        if (status != FwkStatus.Ok) throw new InvalidOperationException(LastError());
    }

    static void Require(bool holds, string what) {
        if (!holds) throw new InvalidOperationException("failed: " + what);
        Console.WriteLine("ok: " + what);
    }
}
