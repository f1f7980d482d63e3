// A game's own code, called from inside a step or a frame.
import * as abi from './abi.js';
import { FootworkError } from './error.js';
import * as codec from './generated/codecs.js';
import { MoverCalls } from './generated/objects.js';
import type { Intent } from './generated/values.js';

/**
 * A game's own way of moving. It is called for each substep, of at most 1/59 s, and may use only
 * its mover. Keep what it changes in the mover's data, which rolls back with the character.
 */
export type Movement = (mover: Mover, intent: Readonly<Intent>, dt: number) => void;

/** The game's part in each of a player's ticks. */
export interface PlayerHooks {
  /** Runs first: move platforms and other characters here. */
  beforeTick?: (dt: number) => void;
  /** Runs just before the player steps, and may change the intent. */
  beforeStep?: (intent: Intent) => void;
  /** In place of the built-in mode. */
  movement?: Movement;
}

/** The arguments of the callback that is starting. Fields, since a closure would be garbage. */
const given = { intentAt: 0, moverAt: 0, dtAt: 0 };
let moverId: bigint | undefined;

/** What a {@link Movement} moves its character with, until it returns. */
export class Mover extends MoverCalls {
  /** @internal */
  get id(): bigint {
    if (moverId !== undefined) return moverId;
    throw new FootworkError('invalidId', 'a mover can be used only while its movement runs');
  }
}

const mover = new Mover();
const stepIntent = codec.Intent.blank();
const moveIntent = codec.Intent.blank();
const NO_HOOKS: PlayerHooks = {};
let hooks = NO_HOOKS;

/** An exception must not unwind through the module, which would leave its objects locked. */
let thrown: { error: unknown } | undefined;

function guarded(body: () => void): void {
  try {
    if (thrown === undefined) abi.nested(body);
  } catch (error) {
    thrown = { error };
  }
}

function runBeforeTick(): void {
  hooks.beforeTick?.(abi.heap.f32[given.dtAt >>> 2]);
}

function runBeforeStep(): void {
  const at = given.intentAt;
  hooks.beforeStep?.(codec.Intent.read(at, stepIntent));
  codec.Intent.write(at, stepIntent, 'intent');
}

function runMovement(): void {
  moverId = abi.readWide(given.moverAt);
  hooks.movement?.(mover, codec.Intent.read(given.intentAt, moveIntent), abi.heap.f32[given.dtAt >>> 2]);
}

function failStep(): void {
  moverId = abi.readWide(given.moverAt);
  mover.fail('threw an exception');
}

abi.game.beforeTick = (dt) => {
  given.dtAt = dt;
  guarded(runBeforeTick);
};

abi.game.beforeStep = (intent) => {
  given.intentAt = intent >>> 0;
  guarded(runBeforeStep);
};

abi.game.movement = (moverAt, intent, dt) => {
  given.moverAt = moverAt >>> 0;
  given.intentAt = intent >>> 0;
  given.dtAt = dt;
  guarded(runMovement);
  if (thrown !== undefined) abi.nested(failStep);
  moverId = undefined;
};

export const pointers = {
  beforeTick: abi.wasm.before_tick_callback(),
  beforeStep: abi.wasm.before_step_callback(),
  movement: abi.wasm.movement_callback(),
};

/** Makes `own` the hooks of the next call. Pass what it returns to {@link leave}. */
export function enter(own: PlayerHooks): PlayerHooks {
  const outer = hooks;
  hooks = own;
  return outer;
}

/** Ends that call, and throws what a hook threw. */
export function leave(outer: PlayerHooks, status: number): void {
  const pending = thrown;
  hooks = outer;
  thrown = undefined;
  abi.check(pending === undefined ? status : 0);
  if (pending !== undefined) throw pending.error;
}
