import * as calls from './generated/animation.js';
import type { PathKind, TweenConfig, Vec3 } from './generated/values.js';

/** A curve that is travelled by arc length. It never changes. */
export class Path extends calls.PathCalls {
  private constructor(id: bigint) {
    super(id);
  }

  /** By default a spline through `points`. */
  static through(points: readonly Vec3[], options: { kind?: PathKind; closed?: boolean } = {}): Path {
    return new Path(calls.newPath.create(options.kind ?? 'catmullRom', points, options.closed ?? false));
  }

  /** Copies of several, with a straight line across each gap. */
  static joined(parts: readonly Path[], closed = false): Path {
    return new Path(calls.newPath.joined(parts, closed));
  }

  /** A copy whose rotations roll smoothly through a vertical loop. */
  rolling(): Path {
    return new Path(calls.newPath.rolling(this));
  }

  /** A copy about a new origin. */
  shifted(origin: Vec3): Path {
    return new Path(calls.newPath.shifted(this, origin));
  }
}

/** A clock that turns time into progress between two poses, or along a path. */
export class Tween extends calls.TweenCalls {
  constructor(config?: Partial<TweenConfig>) {
    super(calls.newTween.create(config));
  }
}
