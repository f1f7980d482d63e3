import type { CharacterEvent, HanoiEvent } from './generated/values.js';

type With<Fields extends keyof CharacterEvent> = Readonly<Pick<CharacterEvent, 'kind' | Fields>>;

/** What a listener is given for each kind of a character's events. */
export interface CharacterEvents {
  jumped: With<'inAir'>;
  landed: With<'impactSpeed'>;
  stepped: With<'height'>;
  headBump: With<never>;
  crushed: With<never>;
  triggerEntered: With<'collider'>;
  triggerLeft: With<'collider'>;
  moveEnded: With<never>;
  custom: With<'code'>;
  modeChanged: With<'fromMode' | 'toMode'>;
}

export type HanoiEvents = Record<HanoiEvent['kind'], Readonly<HanoiEvent>>;

export class Listeners<Event extends { kind: string }> {
  /** Replaced and never changed, so that a listener may add or remove others. */
  #all: readonly { kind: string; listener: (event: Event) => void }[] = [];

  get isEmpty(): boolean {
    return this.#all.length === 0;
  }

  /** Returns a function that removes the listener. */
  add(kind: string, listener: (event: never) => void): () => void {
    const entry = { kind, listener: listener as (event: Event) => void };
    this.#all = [...this.#all, entry];
    return () => void (this.#all = this.#all.filter((other) => other !== entry));
  }

  dispatch(events: readonly Event[]): void {
    for (let index = 0; index < events.length; index++) {
      const all = this.#all;
      for (let at = 0; at < all.length; at++) {
        if (all[at].kind === events[index].kind) all[at].listener(events[index]);
      }
    }
  }
}
