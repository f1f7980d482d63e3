import type { Key } from '../generated/values.js';
import type { Controls } from '../objects.js';

/** In the order of the standard mapping. */
const BUTTONS: readonly Key[] = [
  'GamepadSouth', 'GamepadEast', 'GamepadWest', 'GamepadNorth',
  'GamepadLeftBumper', 'GamepadRightBumper', 'GamepadLeftTrigger', 'GamepadRightTrigger',
  'GamepadSelect', 'GamepadStart', 'GamepadLeftStick', 'GamepadRightStick',
  'GamepadUp', 'GamepadDown', 'GamepadLeft', 'GamepadRight',
];

/** The first gamepad that has the standard mapping. */
export class GamepadInput {
  readonly #movement = { x: 0, y: 0 };
  readonly #look = { x: 0, y: 0 };
  /** Asking makes garbage, so it stops while there is none. */
  #mayHaveOne = true;

  constructor(private readonly controls: Controls, view: Window, signal: AbortSignal) {
    view.addEventListener('gamepadconnected', () => (this.#mayHaveOne = true), { signal });
  }

  poll(): void {
    if (!this.#mayHaveOne) return;
    const pad = firstGamepad();
    this.#mayHaveOne = pad !== undefined;
    this.#movement.x = pad?.axes[0] ?? 0;
    this.#movement.y = -(pad?.axes[1] ?? 0);
    this.#look.x = pad?.axes[2] ?? 0;
    this.#look.y = -(pad?.axes[3] ?? 0);
    this.controls.sticks(this.#movement, this.#look);
    for (let index = 0; index < BUTTONS.length; index++) {
      this.controls.key(BUTTONS[index], pad?.buttons[index]?.pressed ?? false);
    }
  }
}

function isStandard(pad: Gamepad | null): pad is Gamepad {
  return pad?.mapping === 'standard' && pad.connected;
}

function firstGamepad(): Gamepad | undefined {
  try {
    return navigator.getGamepads?.().find(isStandard);
  } catch {
    // A frame's permissions may forbid gamepads.
    return undefined;
  }
}
