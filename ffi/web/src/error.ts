import type { Status } from './generated/values.js';

/** A refused call, which has changed nothing unless its description says otherwise. */
export class FootworkError extends Error {
  override readonly name = 'FootworkError';

  /** @param status The kind of fault. The message names its cause. */
  constructor(readonly status: Status, message: string) {
    super(message);
  }
}
