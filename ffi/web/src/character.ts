import * as abi from './abi.js';
import { type Movement, type PlayerHooks, enter, leave, pointers } from './callbacks.js';
import type { World } from './collision.js';
import { type CharacterEvents, Listeners } from './events.js';
import * as codec from './generated/codecs.js';
import { CharacterCalls, newCharacter } from './generated/objects.js';
import type {
  CharacterConfig, CharacterEvent, CharacterInfo, ColliderId, Intent, MovementMode, Vec3,
} from './generated/values.js';

/** Its config, and where the lowest point of its capsule starts. */
export interface CharacterOptions extends Partial<CharacterConfig> {
  feet?: Vec3;
}

/** A kinematic capsule that walks, climbs stairs, jumps and rides platforms. */
export class Character extends CharacterCalls {
  readonly #info: CharacterInfo = codec.CharacterInfo.blank();
  readonly #events: CharacterEvent[] = [];
  readonly #listeners = new Listeners<CharacterEvent>();
  readonly #hooks: PlayerHooks = { movement: undefined };
  #bodyWorld: World | undefined;

  constructor({ feet = { x: 0, y: 0, z: 0 }, ...config }: CharacterOptions = {}) {
    super(newCharacter.create(feet, config));
  }

  /** The capsule's lowest point. Like `eye` and `velocity`, it is one object that each read refills. */
  get feet(): Readonly<Vec3> {
    return this.getInfo(this.#info).feet;
  }

  /** Where a first-person camera goes. */
  get eye(): Readonly<Vec3> {
    return this.getInfo(this.#info).eye;
  }

  get velocity(): Readonly<Vec3> {
    return this.getInfo(this.#info).velocity;
  }

  get grounded(): boolean {
    return this.getInfo(this.#info).grounded;
  }

  get mode(): MovementMode {
    return this.getInfo(this.#info).mode;
  }

  /**
   * Calls `listener` after each step, or each frame of its player, in which that happens. The event
   * is reused, so copy what you keep. Returns a function that removes the listener.
   */
  on<Kind extends keyof CharacterEvents>(kind: Kind, listener: (event: CharacterEvents[Kind]) => void): () => void {
    codec.CharacterEventKind.code(kind, 'kind');
    return this.#listeners.add(kind, listener);
  }

  /**
   * Advances by `dt` seconds, with a game's own `movement` in place of the built-in mode if one is
   * given. If that throws, the character stays as it was.
   */
  override step(world: World, intent: Partial<Intent>, dt: number, movement?: Movement): void {
    if (movement === undefined) super.step(world, intent, dt);
    else this.#stepWith(world, intent, dt, movement);
    this.dispatchEvents(this);
  }

  static override stepMany(
    characters: readonly Character[], world: World, intents: readonly Partial<Intent>[], dt: number,
  ): void {
    super.stepMany(characters, world, intents, dt);
    for (let index = 0; index < characters.length; index++) characters[index].dispatchEvents(characters[index]);
  }

  override addBody(world: World, layers = 1): ColliderId {
    const body = super.addBody(world, layers);
    this.#bodyWorld = world;
    return body;
  }

  override addKeyedBody(world: World, key: bigint, layers = 1): ColliderId {
    const body = super.addKeyedBody(world, key, layers);
    this.#bodyWorld = world;
    return body;
  }

  /** Frees it, and takes its body out of its world. */
  override dispose(): void {
    if (!this.isDisposed && this.#bodyWorld?.isDisposed === false) this.removeBody(this.#bodyWorld);
    super.dispose();
  }

  /** @internal */
  dispatchEvents(source: { getEvents(into: CharacterEvent[]): CharacterEvent[] }): void {
    if (!this.#listeners.isEmpty) this.#listeners.dispatch(source.getEvents(this.#events));
  }

  #stepWith(world: World, intent: Partial<Intent>, dt: number, movement: Movement): void {
    const id = this.id;
    const worldId = abi.idOf(world, 'world');
    const at = abi.begin(codec.Movement.size + codec.Intent.size);
    const intentAt = at + codec.Movement.size;
    abi.writeWord(at + codec.Movement.tick, pointers.movement);
    codec.Intent.reset(intentAt);
    codec.Intent.write(intentAt, intent, 'intent');
    this.#hooks.movement = movement;
    leave(enter(this.#hooks), abi.wasm.fwk_character_step_with(id, worldId, at, intentAt, dt));
  }
}
