import { NodeError } from '../../workflows/index.ts';

export class NotSignedInError extends NodeError {
  /** `command` signs in, where it is known. */
  constructor(
    message: string,
    readonly command?: string,
  ) {
    super(message, 'FATAL');
  }
}
