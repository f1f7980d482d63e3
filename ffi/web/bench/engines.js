// The character controllers under test, behind one interface: step(intents), feet(index), place(index, feet).
import RAPIER from '@dimforge/rapier3d-compat';
import initJolt from 'jolt-physics';
import { BufferAttribute, BufferGeometry, Mesh, Vector3 } from 'three';
import { Capsule } from 'three/addons/math/Capsule.js';
import { Octree } from 'three/addons/math/Octree.js';

import { Character, Shape, World } from '../dist/index.js';

export const TICK = 1 / 60;
const [RADIUS, HEIGHT, STEP, SLOPE, SPEED] = [0.3, 1.8, 0.35, (46 * Math.PI) / 180, 5];
const [DAMPING, GRAVITY, JUMP_SPEED] = [10, 20, 7];

const Jolt = await initJolt();
await RAPIER.init();

/** The velocity that the peers leave to their caller, by the rules that Footwork is given. */
function drive(velocity, { yaw, jump }, grounded) {
  const gained = 1 - Math.exp(-DAMPING * TICK);
  velocity.x += (-Math.sin(yaw) * SPEED - velocity.x) * gained;
  velocity.z += (-Math.cos(yaw) * SPEED - velocity.z) * gained;
  if (grounded && velocity.y <= 0) velocity.y = jump ? JUMP_SPEED : 0;
  velocity.y -= GRAVITY * TICK;
  return velocity;
}

export function footwork({ positions, indices }, spots) {
  const world = new World();
  world.add(Shape.mesh(positions, indices));
  const config = {
    speed: SPEED, airDamping: DAMPING, jump: JUMP_SPEED, jumpKind: 'speed', hasMaxFallSpeed: false, coyoteTime: 0, jumpBuffer: 0,
  };
  const characters = spots.map((feet) => new Character({ ...config, feet }));
  return {
    step: (intents) => characters.forEach((character, index) => character.step(world, intents[index], TICK)),
    feet: (index) => characters[index].feet,
    place: (index, feet) => characters[index].teleport(feet),
  };
}

function joltSystem({ positions, indices }) {
  const settings = new Jolt.JoltSettings();
  const [pairs, layers] = [new Jolt.ObjectLayerPairFilterTable(1), new Jolt.BroadPhaseLayerInterfaceTable(1, 1)];
  pairs.EnableCollision(0, 0);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  const jolt = new Jolt.JoltInterface(settings);

  const triangles = new Jolt.TriangleList();
  triangles.resize(indices.length / 3);
  indices.forEach((vertex, at) => {
    const corner = triangles.at(Math.floor(at / 3)).get_mV(at % 3);
    [corner.x, corner.y, corner.z] = positions.subarray(3 * vertex, 3 * vertex + 3);
  });
  const shape = new Jolt.MeshShapeSettings(triangles, new Jolt.PhysicsMaterialList()).Create().Get();
  const body = new Jolt.BodyCreationSettings(shape, new Jolt.RVec3(0, 0, 0), new Jolt.Quat(0, 0, 0, 1), Jolt.EMotionType_Static, 0);
  jolt.GetPhysicsSystem().GetBodyInterface().CreateAndAddBody(body, Jolt.EActivation_DontActivate);
  jolt.GetPhysicsSystem().OptimizeBroadPhase();
  return jolt;
}

/** `CharacterVirtual`, with its defaults but for the size, the step and the slope. */
export function jolt(level, spots) {
  const system = joltSystem(level);
  const settings = new Jolt.CharacterVirtualSettings();
  settings.mShape = new Jolt.CapsuleShape(HEIGHT / 2 - RADIUS, RADIUS);
  settings.mShapeOffset = new Jolt.Vec3(0, HEIGHT / 2, 0);
  settings.mMaxSlopeAngle = SLOPE;
  settings.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -RADIUS);
  const update = new Jolt.ExtendedUpdateSettings();
  update.mStickToFloorStepDown = new Jolt.Vec3(0, -STEP, 0);
  update.mWalkStairsStepUp = new Jolt.Vec3(0, STEP, 0);
  const [gravity, vector, point] = [new Jolt.Vec3(0, -GRAVITY, 0), new Jolt.Vec3(), new Jolt.RVec3()];
  const broad = new Jolt.DefaultBroadPhaseLayerFilter(system.GetObjectVsBroadPhaseLayerFilter(), 0);
  const narrow = new Jolt.DefaultObjectLayerFilter(system.GetObjectLayerPairFilter(), 0);
  const [bodies, shapes, memory] = [new Jolt.BodyFilter(), new Jolt.ShapeFilter(), system.GetTempAllocator()];
  const walkers = spots.map(({ x, y, z }) => ({
    character: new Jolt.CharacterVirtual(settings, new Jolt.RVec3(x, y, z), new Jolt.Quat(0, 0, 0, 1), system.GetPhysicsSystem()),
    velocity: new Vector3(),
  }));
  return {
    step: (intents) => walkers.forEach(({ character, velocity }, index) => {
      drive(velocity, intents[index], character.GetGroundState() === Jolt.EGroundState_OnGround);
      vector.Set(velocity.x, velocity.y, velocity.z);
      character.SetLinearVelocity(vector);
      character.ExtendedUpdate(TICK, gravity, update, broad, narrow, bodies, shapes, memory);
    }),
    feet(index) {
      const feet = walkers[index].character.GetPosition();
      return { x: feet.GetX(), y: feet.GetY(), z: feet.GetZ() };
    },
    place(index, { x, y, z }) {
      point.Set(x, y, z);
      walkers[index].character.SetPosition(point);
      walkers[index].velocity.set(0, 0, 0);
    },
  };
}

export function rapier({ positions, indices }, spots) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices));
  world.step();
  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(STEP, 0.02, false);
  controller.enableSnapToGround(STEP);
  controller.setMaxSlopeClimbAngle(SLOPE);
  controller.setMinSlopeSlideAngle(SLOPE);
  // One capsule is put in each one's place in turn, so that they do not meet.
  const capsule = world.createCollider(RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS));
  const walkers = spots.map((feet) => ({ feet: new Vector3().copy(feet), velocity: new Vector3(), grounded: false }));
  const vector = new Vector3();
  return {
    step: (intents) => walkers.forEach((walker, index) => {
      capsule.setTranslation(vector.copy(walker.feet).setY(walker.feet.y + HEIGHT / 2));
      vector.copy(drive(walker.velocity, intents[index], walker.grounded)).multiplyScalar(TICK);
      controller.computeColliderMovement(capsule, vector);
      walker.feet.add(controller.computedMovement());
      walker.grounded = controller.computedGrounded();
    }),
    feet: (index) => walkers[index].feet,
    place(index, feet) {
      walkers[index].feet.copy(feet);
      walkers[index].velocity.set(0, 0, 0);
    },
  };
}

/** One overlap test a tick, which is the least that it can be used with. It climbs no stairs. */
export function octree({ positions, indices }, spots) {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  const tree = new Octree().fromGraphNode(new Mesh(geometry.setIndex(new BufferAttribute(indices, 1))));
  const around = ({ x, y, z }) => new Capsule(new Vector3(x, y + RADIUS, z), new Vector3(x, y + HEIGHT - RADIUS, z), RADIUS);
  const walkers = spots.map((feet) => ({ capsule: around(feet), velocity: new Vector3(), grounded: false }));
  const vector = new Vector3();
  return {
    step: (intents) => walkers.forEach((walker, index) => {
      walker.capsule.translate(vector.copy(drive(walker.velocity, intents[index], walker.grounded)).multiplyScalar(TICK));
      const overlap = tree.capsuleIntersect(walker.capsule);
      walker.grounded = overlap && overlap.normal.y > Math.cos(SLOPE);
      if (overlap) walker.capsule.translate(overlap.normal.multiplyScalar(overlap.depth));
    }),
    feet: (index) => vector.copy(walkers[index].capsule.start).setY(walkers[index].capsule.start.y - RADIUS),
    place: (index, feet) => Object.assign(walkers[index], { capsule: around(feet), velocity: new Vector3() }),
  };
}
