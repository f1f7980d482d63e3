import { type HanoiEvents, Listeners } from './events.js';
import * as codec from './generated/codecs.js';
import { HanoiCalls, PlanCalls, newPlan } from './generated/hanoi.js';
import { HanoiConfig, type HanoiEvent, type Move } from './generated/values.js';
import * as abi from './parts/hanoi.js';

/** The peg of each disc, smallest first. */
export type Position = ArrayLike<number>;

/** The way from one position to another. It stores no moves, and finds any of them at once. */
export class Plan extends PlanCalls {
  constructor({ pegs = 3, start, goal }: { pegs?: number; start: Position; goal: Position }) {
    super(newPlan.create(pegs, start, goal));
  }

  /** Exactly `count` moves, starting with move `first`. */
  getMoves(first: bigint, count: number): Move[] {
    const at = abi.begin((abi.whole(count, 'count') >>> 0) * codec.Move.size);
    abi.check(abi.wasm.fwk_plan_get_moves(this.id, abi.wide(first, 'first'), at, count));
    return abi.readList(codec.Move, at, count);
  }
}

/** By default the discs go from a tower on the first peg to one on the last. */
export interface HanoiOptions extends Partial<HanoiConfig> {
  start?: Position;
  goal?: Position;
}

/** A board, the puzzle on it and the animation of its discs. */
export class Hanoi extends HanoiCalls {
  readonly discs: number;
  readonly pegs: number;
  readonly #listeners = new Listeners<HanoiEvent>();
  readonly #events: HanoiEvent[] = [];
  readonly #spare: HanoiEvent[] = [];

  constructor({ start, goal, ...changes }: HanoiOptions = {}) {
    const config = HanoiConfig.create({ discs: (start ?? goal)?.length, ...changes });
    super(create(config, start, goal));
    this.discs = config.discs;
    this.pegs = config.pegs;
  }

  /** As {@link Character.on}, for what happens in an `advance`. */
  on<Kind extends keyof HanoiEvents>(kind: Kind, listener: (event: HanoiEvents[Kind]) => void): () => void {
    codec.HanoiEventKind.code(kind, 'kind');
    return this.#listeners.add(kind, listener);
  }

  override advance(dt: number): number {
    const count = super.advance(dt);
    if (count === 0 || this.#listeners.isEmpty) return count;
    // All are read first, since a listener may change the board.
    for (let index = 0; index < count; index++) {
      this.#events[index] = this.#spare[index] = this.getEvent(index, this.#spare[index]);
    }
    this.#events.length = count;
    this.#listeners.dispatch(this.#events);
    return count;
  }
}

function create(config: HanoiConfig, start?: Position, goal?: Position): bigint {
  const put = (position: Position | undefined, name: string): number => {
    if (position === undefined) return 0;
    abi.checkLength(position, config.discs, name);
    return abi.putArray(abi.wholes, position, name);
  };
  const layout = codec.HanoiConfig;
  const at = abi.begin(layout.size + 8);
  layout.reset(at);
  layout.write(at, config, 'options');
  abi.check(abi.wasm.fwk_hanoi_create(at, put(start, 'start'), put(goal, 'goal'), at + layout.size));
  return abi.readWide(at + layout.size);
}
