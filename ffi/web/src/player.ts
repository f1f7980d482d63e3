import * as abi from './abi.js';
import { type PlayerHooks, enter, leave, pointers } from './callbacks.js';
import { Character, type CharacterOptions } from './character.js';
import type { World } from './collision.js';
import * as codec from './generated/codecs.js';
import { PlayerCalls } from './generated/objects.js';
import type { Frame, InputConfig, PlayerConfig } from './generated/values.js';
import { Camera, type CameraOptions, Controls } from './objects.js';

/** For each part: one of your own, or the options of one that the player makes and disposes. */
export interface PlayerOptions extends Partial<PlayerConfig> {
  character?: Character | CharacterOptions;
  controls?: Controls | Partial<InputConfig>;
  camera?: Camera | CameraOptions;
}

/** Controls, a character and a camera, run in one call a frame. */
export class Player extends PlayerCalls {
  readonly character: Character;
  readonly controls: Controls;
  readonly camera: Camera;
  readonly #made: abi.Owned[];
  readonly #frame: Frame = codec.Frame.blank();

  constructor(options: PlayerOptions = {}) {
    const made: abi.Owned[] = [];
    const { id, character, controls, camera } = assemble(options, made);
    super(id);
    this.character = character;
    this.controls = controls;
    this.camera = camera;
    this.#made = made;
  }

  /**
   * Plays a frame of `dt` seconds, and returns what to draw: one object that each frame refills.
   * If a hook throws, the frame goes on without the hooks, and then throws the same.
   */
  frame(world: World, dt: number, hooks?: PlayerHooks): Readonly<Frame> {
    const id = this.id;
    const worldId = abi.idOf(world, 'world');
    const { PlayerHooks: layout, Frame: frame } = codec;
    const at = abi.begin(layout.size + frame.size);
    abi.clear(at, layout.size);
    if (hooks?.beforeTick) abi.writeWord(at + layout.beforeTick, pointers.beforeTick);
    if (hooks?.beforeStep) abi.writeWord(at + layout.beforeStep, pointers.beforeStep);
    if (hooks?.movement) abi.writeWord(at + layout.movement, pointers.movement);
    leave(enter(hooks ?? NO_HOOKS), abi.wasm.fwk_player_frame(id, worldId, at, dt, at + layout.size, frame.size));
    frame.read(at + layout.size, this.#frame);
    this.character.dispatchEvents(this);
    return this.#frame;
  }

  /** Frees it, and the parts that it made. */
  override dispose(): void {
    super.dispose();
    for (const part of this.#made) part.dispose();
  }
}

const NO_HOOKS: PlayerHooks = {};

function assemble(
  options: PlayerOptions, made: abi.Owned[],
): { id: bigint; character: Character; controls: Controls; camera: Camera } {
  const own = <Part extends abi.Owned>(part: Part): Part => (made.push(part), part);
  try {
    const { character: walker, controls: input, camera: view, ...config } = options;
    const character = walker instanceof Character ? walker : own(new Character(walker));
    const controls = input instanceof Controls ? input : own(new Controls(input));
    const camera = view instanceof Camera ? view : own(new Camera(view));
    const layout = codec.PlayerConfig;
    const at = abi.begin(layout.size + 8);
    layout.reset(at);
    layout.write(at, config, 'options');
    abi.objects.write(at + layout.character, character, 'character');
    abi.objects.write(at + layout.controls, controls, 'controls');
    abi.objects.write(at + layout.camera, camera, 'camera');
    abi.check(abi.wasm.fwk_player_create(at, at + layout.size));
    return { id: abi.readWide(at + layout.size), character, controls, camera };
  } catch (error) {
    for (const part of made) part.dispose();
    throw error;
  }
}
