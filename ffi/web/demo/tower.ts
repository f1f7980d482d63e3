import { HanoiBoard } from 'footwork/three';
import { Box3, Group, type Raycaster, type Vector3 } from 'three';

import { block } from './pieces.js';

const REACH = 7;

/** The Tower of Hanoi on a table. It plays itself until a peg is picked. */
export class Tower extends Group {
  readonly board = new HanoiBoard({ discs: 5, scale: 0.0028 });
  /** What to tell a player who aims at it. */
  advice = 'Pick a peg to take over';
  readonly #bounds: Box3;

  constructor(centre: Vector3) {
    super();
    this.position.copy(centre);
    this.board.position.y = 0.8;
    this.board.userData.footwork = false;
    this.add(block([-1.6, 0, -0.7], [1.6, 0.8, 0.7], 0x7d91a6), this.board).updateMatrixWorld();
    this.#bounds = new Box3().setFromObject(this.board);
    this.board.hanoi.watch();
    this.board.hanoi.on('solved', () => {
      if (!this.board.hanoi.getInfo().solving) this.advice = 'Solved. Pick a peg to start again';
    });
  }

  isAimedAt({ ray }: Raycaster): boolean {
    return ray.intersectsBox(this.#bounds) && this.#bounds.distanceToPoint(ray.origin) < REACH;
  }

  pick(raycaster: Raycaster): void {
    const { hanoi } = this.board;
    const { solving, solved } = hanoi.getInfo();
    if (solving) hanoi.takeOver();
    if (solved) hanoi.reset();
    const outcome = this.board.pick(raycaster);
    if (outcome === 'selected') this.advice = 'Now pick where its top disc goes';
    else if (outcome === 'largerOnSmaller') this.advice = 'A disc cannot go on a smaller one';
    else this.advice = `Pick a peg. The far one is ${hanoi.getDistance()} moves away`;
  }
}
