import { FootworkError } from '../error.js';
import { Settings } from '../generated/settings.js';
import type { Camera, Controls } from '../objects.js';

const DEFAULT_KEY = 'footwork.settings';

interface Parts {
  controls: Controls;
  camera: Camera;
}

/** Storage throws a `DOMException` when it is full or forbidden. */
function warnOf(error: unknown, outcome: string): false {
  const isDamage = error instanceof FootworkError && error.status !== 'invalidId';
  if (!isDamage && !(error instanceof DOMException)) throw error;
  console.warn('Footwork: %s: %s', outcome, (error as Error).message);
  return false;
}

/**
 * Gives a player the settings in `localStorage`. Returns false if there are none, or if they are
 * damaged, which leaves the defaults and logs a warning with the cause.
 */
export function loadSettings({ controls, camera }: Parts, key = DEFAULT_KEY): boolean {
  try {
    const text = localStorage.getItem(key);
    if (text !== null) Settings.readTomlAvailable(controls, camera, text);
    return text !== null;
  } catch (error) {
    return warnOf(error, `the settings in '${key}' are not used`);
  }
}

/** Keeps a player's sensitivities, bindings and camera mode in `localStorage`, or warns. */
export function saveSettings({ controls, camera }: Parts, key = DEFAULT_KEY): boolean {
  try {
    localStorage.setItem(key, Settings.toToml(controls, camera));
    return true;
  } catch (error) {
    return warnOf(error, `the settings were not saved in '${key}'`);
  }
}
