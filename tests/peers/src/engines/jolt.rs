//! Jolt's `CharacterVirtual`, with its default settings but for the size, the step and the slope.
//!
//! Nothing made here is freed: the process is short.

use std::ptr::null;
use std::sync::Once;

use footwork::Vec3;
use footwork::input::Intent;
use oxijolt_sys::*;

use super::{Engine, HEIGHT, MAX_SLOPE, Motor, RADIUS, STEP_HEIGHT, TICK};
use crate::level::Level;

const UPRIGHT: JPH_Quat = JPH_Quat { x: 0.0, y: 0.0, z: 0.0, w: 1.0 };

const UPDATE: JPH_ExtendedUpdateSettings = JPH_ExtendedUpdateSettings {
    stickToFloorStepDown: vector(Vec3::new(0.0, -STEP_HEIGHT, 0.0)),
    walkStairsStepUp: vector(Vec3::new(0.0, STEP_HEIGHT, 0.0)),
    walkStairsMinStepForward: 0.02,
    walkStairsStepForwardTest: 0.15,
    walkStairsCosAngleForwardContact: 0.258_819,
    walkStairsStepDownExtra: vector(Vec3::ZERO),
};

const fn vector(v: Vec3) -> JPH_Vec3 {
    JPH_Vec3 { x: v.x, y: v.y, z: v.z }
}

pub struct Jolt {
    system: *mut JPH_PhysicsSystem,
    characters: Vec<(*mut JPH_CharacterVirtual, Motor)>,
}

impl Jolt {
    pub fn new(level: &Level, spots: &[Vec3], speed: f32) -> Self {
        let system = system_with(level);
        // SAFETY: the settings are plain data that `Init` fills in, and `system` lives for good.
        let create = |feet: Vec3| unsafe {
            let mut settings: JPH_CharacterVirtualSettings = std::mem::zeroed();
            JPH_CharacterVirtualSettings_Init(&mut settings);
            settings.base.shape = JPH_CapsuleShape_Create(0.5 * HEIGHT - RADIUS, RADIUS).cast();
            settings.base.maxSlopeAngle = MAX_SLOPE;
            settings.base.supportingVolume =
                JPH_Plane { normal: vector(Vec3::Y), distance: -RADIUS };
            settings.shapeOffset = vector(Vec3::Y * 0.5 * HEIGHT);
            JPH_CharacterVirtual_Create(&settings, &vector(feet), &UPRIGHT, 0, system)
        };
        Self {
            system,
            characters: spots.iter().map(|&feet| (create(feet), Motor::new(speed))).collect(),
        }
    }
}

fn system_with(level: &Level) -> *mut JPH_PhysicsSystem {
    static START: Once = Once::new();
    let vertices: Vec<_> = level.mesh.vertices.iter().copied().map(vector).collect();
    let triangle = |&[i1, i2, i3]: &[u32; 3]| JPH_IndexedTriangle {
        i1,
        i2,
        i3,
        materialIndex: 0,
        userData: 0,
    };
    let triangles: Vec<_> = level.mesh.triangles.iter().map(triangle).collect();
    // SAFETY: every pointer is to a live local or to what Jolt has just made, and the counts match.
    unsafe {
        START.call_once(|| assert!(JPH_Init()));
        let pairs = JPH_ObjectLayerPairFilterTable_Create(1);
        JPH_ObjectLayerPairFilterTable_EnableCollision(pairs, 0, 0);
        let layers = JPH_BroadPhaseLayerInterfaceTable_Create(1, 1);
        JPH_BroadPhaseLayerInterfaceTable_MapObjectToBroadPhaseLayer(layers, 0, 0);
        let system = JPH_PhysicsSystem_Create(&JPH_PhysicsSystemSettings {
            maxBodies: 16,
            numBodyMutexes: 0,
            maxBodyPairs: 16,
            maxContactConstraints: 16,
            _padding: 0,
            broadPhaseLayerInterface: layers,
            objectLayerPairFilter: pairs,
            objectVsBroadPhaseLayerFilter: JPH_ObjectVsBroadPhaseLayerFilterTable_Create(
                layers, 1, pairs, 1,
            ),
        });
        let mesh = JPH_MeshShapeSettings_Create2(
            vertices.as_ptr(),
            vertices.len() as u32,
            triangles.as_ptr(),
            triangles.len() as u32,
        );
        let shape = JPH_MeshShapeSettings_CreateShape(mesh);
        assert!(!shape.is_null(), "Jolt refused the mesh of {}", level.name);
        let body = JPH_BodyCreationSettings_Create3(
            shape.cast(),
            &vector(Vec3::ZERO),
            &UPRIGHT,
            JPH_MotionType_Static,
            0,
        );
        JPH_BodyInterface_CreateAndAddBody(
            JPH_PhysicsSystem_GetBodyInterface(system),
            body,
            JPH_Activation_DontActivate,
        );
        JPH_PhysicsSystem_OptimizeBroadPhase(system);
        system
    }
}

impl Engine for Jolt {
    fn step(&mut self, intents: &[Intent]) {
        for (&mut (character, ref mut motor), intent) in self.characters.iter_mut().zip(intents) {
            // SAFETY: the character and the system are never freed, and the filters may be null.
            unsafe {
                let grounded =
                    JPH_CharacterBase_GetGroundState(character.cast()) == JPH_GroundState_OnGround;
                JPH_CharacterVirtual_SetLinearVelocity(
                    character,
                    &vector(motor.drive(intent, grounded)),
                );
                JPH_CharacterVirtual_ExtendedUpdate(
                    character,
                    TICK,
                    &UPDATE,
                    0,
                    self.system,
                    null(),
                    null(),
                );
            }
        }
    }

    fn feet(&self, character: usize) -> Vec3 {
        let mut feet = vector(Vec3::ZERO);
        // SAFETY: the character is never freed.
        unsafe { JPH_CharacterVirtual_GetPosition(self.characters[character].0, &mut feet) };
        Vec3::new(feet.x, feet.y, feet.z)
    }

    fn place(&mut self, character: usize, feet: Vec3) {
        let (character, motor) = &mut self.characters[character];
        motor.velocity = Vec3::ZERO;
        // SAFETY: the character is never freed.
        unsafe { JPH_CharacterVirtual_SetPosition(*character, &vector(feet)) };
    }
}
