// Objects that live in the module, behind ids.
import { FootworkError } from '../error.js';
import { refuse } from './scalars.js';

export abstract class Named {
  /** @internal */
  abstract get id(): bigint;
}

export abstract class Owned extends Named {
  #id: bigint | undefined;

  constructor(id: bigint) {
    super();
    this.#id = id;
  }

  /** @internal */
  get id(): bigint {
    if (this.#id !== undefined) return this.#id;
    throw new FootworkError('invalidId', `this ${this.constructor.name} has been disposed`);
  }

  get isDisposed(): boolean {
    return this.#id === undefined;
  }

  /** Frees it, which the garbage collector does not. Any later use throws, but for this. */
  dispose(): void {
    if (this.#id !== undefined) this.destroy(this.#id);
    this.#id = undefined;
  }

  protected abstract destroy(id: bigint): void;
}

export function idOf(object: Named, name: string): bigint {
  return object instanceof Named ? object.id : refuse(name, object, "one of Footwork's objects");
}
