import { LocomotionCalls, newLocomotion } from './generated/kinematics.js';

/** Measures a character for an animation graph, and guides foot placement. */
export class Locomotion extends LocomotionCalls {
  constructor() {
    super(newLocomotion.create());
  }
}
