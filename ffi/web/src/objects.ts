// The classes that add only a constructor to their generated methods.
import * as calls from './generated/objects.js';
import type { CameraConfig, CameraMode, InputConfig } from './generated/values.js';
import * as abi from './abi.js';

/** One player's input. {@link BrowserInput} feeds it from a page. */
export class Controls extends calls.ControlsCalls {
  constructor(config?: Partial<InputConfig>) {
    super(calls.newControls.create(config));
  }
}

export interface CameraOptions extends Partial<CameraConfig> {
  /** It starts in the first. Default `first_person`, `shoulder`, `orbit` and `chase`. */
  modes?: Readonly<Record<string, CameraMode>>;
}

/** Named modes, each with a rig, and a spring arm that keeps the view out of walls. */
export class Camera extends calls.CameraCalls {
  constructor({ modes, ...config }: CameraOptions = {}) {
    const [first, ...others] = Object.entries(modes ?? {});
    if (modes !== undefined && first === undefined) abi.refuse('modes', '{}', 'at least one');
    super(first === undefined ? calls.newCamera.default() : calls.newCamera.create(...first));
    try {
      this.setConfig(config);
      for (const [name, mode] of others) this.insertMode(name, mode);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }
}

/** Turns frames into ticks of a fixed length. */
export class Clock extends calls.ClockCalls {
  constructor(hz = 60) {
    super(calls.newClock.create(hz));
  }
}

/** An offset for what is drawn, which takes up each correction of a prediction and then fades. */
export class Correction extends calls.CorrectionCalls {
  constructor({ damping = 12, maxDistance = 2 }: { damping?: number; maxDistance?: number } = {}) {
    super(calls.newCorrection.create(damping, maxDistance));
  }
}

/** A character that another machine moves, drawn smoothly a little in the past. */
export class Remote extends calls.RemoteCalls {
  constructor() {
    super(calls.newRemote.create());
  }
}
