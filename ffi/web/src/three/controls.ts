import { type Camera, Controls, Euler, Quaternion, Vector3 } from 'three';

import {
  BrowserInput, CameraMode, type Frame, type Intent, Look, type Moved, type Mover, Player, type PlayerConfig,
  type PlayerHooks, type PlayerOptions, World,
} from '../index.js';
import { Lens } from './lens.js';
import { Level, type LevelSource } from './level.js';

export interface PointerLockControlsOptions extends PlayerOptions {
  /** What it walks on. Until this has a mesh, the player does not fall. */
  level?: LevelSource;
  /** A world with colliders of your own. By default a new one, which the controls dispose. */
  world?: World;
  /** Whether a click on the element asks for the lock. Default false, as in three.js. */
  lockOnClick?: boolean;
}

/** Those of three.js's class, and one for a refused request. */
interface Events {
  change: object;
  lock: object;
  unlock: object;
  lockrefused: object;
}

const CHANGE = { type: 'change' } as const;
const NO_INTENT: Partial<Intent> = {};
/** The length of the step that makes a page's own move. Nothing else happens in so short a time. */
const INSTANT = 1e-6;
/** A correction's damping and distance, for which it is never seen. */
const AT_ONCE = 1e9;

const [shift, point] = [new Vector3(), new Vector3()];
const [turn, angles] = [new Quaternion(), new Euler(0, 0, 0, 'YXZ')];
const lookRotation = { x: 0, y: 0, z: 0, w: 1 };
const UP = new Vector3(0, 1, 0);
/** Reused, so that a move makes no garbage. */
let moved: Moved | undefined;

function makeShift(mover: Mover): void {
  moved = mover.moveOnGround(shift, moved);
  if (moved.remaining > 0) mover.moveInAir(shift.multiplyScalar(moved.remaining), moved);
}

/**
 * three.js's `PointerLockControls`, which also walks and collides. It runs by itself in each
 * animation frame, unless the page calls {@link update}.
 */
export class PointerLockControls extends Controls<Events> {
  declare object: Camera;
  declare domElement: HTMLElement | null;
  isLocked = false;
  minPolarAngle = 0;
  maxPolarAngle = Math.PI;
  pointerSpeed = 1;

  readonly player: Player;
  readonly world: World;
  /** The game's part in each tick. */
  hooks: PlayerHooks = {};

  readonly #options: PointerLockControlsOptions;
  readonly #lens: Lens;
  /** The camera's pose and the look as they were left, to tell what has changed them since. */
  readonly #left = { position: new Vector3(NaN), rotation: new Quaternion(NaN), look: { yaw: 0, pitch: 0 } };
  readonly #look: Look = { yaw: 0, pitch: 0 };
  /** When the next tick is due in this frame, and how long the frame is, both in ticks. */
  readonly #timing = { due: 0.5, length: 0.5 };
  readonly #config: PlayerConfig;
  readonly #ownHooks: PlayerHooks;
  #frame: Readonly<Frame>;
  #level: Level | undefined;
  #input: BrowserInput | undefined;
  #request: number | undefined;
  #runsItself = true;
  #isMovedByPage = false;

  constructor(camera: Camera, domElement: HTMLElement | null = null, options: PointerLockControlsOptions = {}) {
    super(camera, null);
    const { level, world, lockOnClick, ...parts } = options;
    this.#options = { world, lockOnClick };
    this.player = new Player({ camera: { modes: { first_person: CameraMode.create('firstPerson') } }, ...parts });
    this.world = world ?? new World();
    this.#frame = this.player.getFrame();
    this.#config = this.player.getConfig();
    this.#lens = new Lens(camera, this.player.camera);
    this.#ownHooks = {
      beforeTick: (dt) => this.#beforeTick(dt),
      beforeStep: (intent) => this.#beforeStep(intent),
      movement: undefined,
    };
    try {
      this.#lens.read();
      this.setLevel(level);
    } catch (error) {
      this.dispose();
      throw error;
    }
    // A character that has been given a place keeps it.
    if (parts.character !== undefined && 'feet' in parts.character) this.#left.position.copy(camera.position);
    if (domElement !== null) this.connect(domElement);
  }

  get level(): Level | undefined {
    return this.#level;
  }

  /** What the last frame ended with, such as where to draw the player's body. */
  get frame(): Readonly<Frame> {
    return this.#frame;
  }

  /** Walks on `source` in place of the last level, which stays if the new one is refused. */
  setLevel(source: LevelSource | undefined): void {
    const level = source && new Level(source, this.world);
    this.#level?.dispose();
    this.#level = level;
  }

  override connect(element: HTMLElement): void {
    this.disconnect();
    this.domElement = element;
    this.#input = new BrowserInput(this.player.controls, element, {
      lockOnClick: this.#options.lockOnClick ?? false,
      onLockChange: (isLocked) => {
        this.isLocked = isLocked;
        this.dispatchEvent({ type: isLocked ? 'lock' : 'unlock' });
      },
      onLockRefused: () => this.dispatchEvent({ type: 'lockrefused' }),
      onMotion: () => this.#noteLook(),
    });
    // The page writes these two at any time.
    Object.defineProperties(this.#input, {
      enabled: { get: () => this.enabled },
      pointerSpeed: { get: () => this.pointerSpeed },
    });
    const run = (): void => {
      this.#request = requestAnimationFrame(run);
      this.#play();
    };
    if (this.#runsItself) this.#request = requestAnimationFrame(run);
  }

  override disconnect(): void {
    this.#stopRunning();
    this.#input?.dispose();
    this.#input = undefined;
    this.isLocked = false;
  }

  override dispose(): void {
    this.disconnect();
    this.#level?.dispose();
    this.player.dispose();
    if (this.#options.world === undefined) this.world.dispose();
  }

  /** Plays a frame of `dt` seconds, by default those since the last. From now on, only the page does. */
  override update(dt?: number): void {
    this.#runsItself = false;
    this.#stopRunning();
    this.#play(dt);
  }

  lock(unadjustedMovement = false): void {
    this.#input?.lock(unadjustedMovement);
  }

  unlock(): void {
    this.#input?.unlock();
  }

  getDirection(into: Vector3): Vector3 {
    return into.set(0, 0, -1).applyQuaternion(this.object.quaternion);
  }

  /** Moves at once, along the ground and with collision. The built-in keys do not walk meanwhile. */
  moveForward(distance: number): void {
    this.#move(0, distance);
  }

  /** As {@link moveForward}. */
  moveRight(distance: number): void {
    this.#move(distance, 0);
  }

  #stopRunning(): void {
    if (this.#request !== undefined) cancelAnimationFrame(this.#request);
    this.#request = undefined;
  }

  #play(given?: number): void {
    const seconds = this.#input?.update(given) ?? given ?? 0;
    if (!this.enabled) return;
    this.#takePagesChanges();
    this.#level?.look();
    const hasGround = this.#options.world !== undefined || this.#level?.isEmpty === false;
    const dt = hasGround ? seconds : 0;
    const { tickRate, timeScale } = this.player.getConfig(this.#config);
    this.#timing.due = 1 - this.#frame.alpha;
    this.#timing.length = dt * timeScale * tickRate;
    this.#ownHooks.movement = this.hooks.movement;
    this.#frame = this.player.frame(this.world, dt, this.#ownHooks);
    this.#isMovedByPage = false;

    this.#lens.write(this.#frame.camera, this.#frame);
    this.#left.position.copy(this.object.position);
    this.#left.rotation.copy(this.object.quaternion);
    this.#noteLook();
  }

  /** A page moves its platforms once a frame, so each tick takes them as they were at its own time. */
  #beforeTick(dt: number): void {
    this.#level?.move(Math.min(this.#timing.due++ / this.#timing.length, 1));
    this.hooks.beforeTick?.(dt);
  }

  #beforeStep(intent: Intent): void {
    if (this.#isMovedByPage) intent.movement.x = intent.movement.y = 0;
    this.hooks.beforeStep?.(intent);
  }

  /** The page may have placed or turned the camera, or changed its lens. */
  #takePagesChanges(): void {
    const { object, player } = this;
    this.#lens.read();
    if (!object.position.equals(this.#left.position)) {
      object.getWorldPosition(point).y -= player.character.getConfig().eyeHeight;
      player.teleport(point);
      this.#left.position.copy(object.position);
    }
    if (!object.quaternion.equals(this.#left.rotation)) {
      angles.setFromQuaternion(object.getWorldQuaternion(turn));
      player.controls.setLook({ yaw: angles.y, pitch: angles.x });
      player.controls.getLook(this.#left.look);
      this.#left.rotation.copy(object.quaternion);
    }
  }

  /** Keeps a new look within the polar angles, and shows it at once, as three.js does. */
  #noteLook(): void {
    const look = this.player.controls.getLook(this.#look);
    const last = this.#left.look;
    if (look.yaw === last.yaw && look.pitch === last.pitch) return;
    if (!this.object.quaternion.equals(this.#left.rotation)) {
      // The page has turned the camera since, so this motion starts from there.
      const [yaw, pitch] = [look.yaw - last.yaw, look.pitch - last.pitch];
      this.#takePagesChanges();
      look.yaw = last.yaw + yaw;
      look.pitch = last.pitch + pitch;
    }
    look.pitch = Math.max(Math.PI / 2 - this.maxPolarAngle, Math.min(Math.PI / 2 - this.minPolarAngle, look.pitch));
    this.player.controls.setLook(look);
    this.player.controls.getLook(last);
    if (this.#frame.insideTarget) this.#lens.turn(Look.rotation(last, lookRotation));
    this.#left.rotation.copy(this.object.quaternion);
    this.dispatchEvent(CHANGE);
  }

  #move(right: number, forward: number): void {
    if (!this.enabled || (right === 0 && forward === 0)) return;
    this.#takePagesChanges();
    const { character, controls } = this.player;
    const { yaw } = controls.getLook(this.#look);
    point.copy(character.eye);
    shift.set(right, 0, -forward).applyAxisAngle(UP, yaw);
    character.step(this.world, NO_INTENT, INSTANT, makeShift);
    this.player.setCorrection(AT_ONCE, AT_ONCE);
    this.player.noticeCorrection();
    this.#left.position.copy(this.object.position.add(character.eye).sub(point));
    this.#isMovedByPage = true;
  }
}
