import { HedgerowError } from '../core/errors.js';

/** A body that cannot be scanned. Its message is a fixed sentence, fit to send to the caller. */
export class BodyError extends HedgerowError {
  declare readonly code: 'limit_exceeded' | 'unreadable_body';

  static override [Symbol.hasInstance](value: unknown): boolean {
    return Object.prototype.isPrototypeOf.call(BodyError.prototype, value as object);
  }
}

export const unreadable = (message: string): BodyError => new BodyError('unreadable_body', message);

export const tooDeep = (maxDepth: number): BodyError =>
  new BodyError('limit_exceeded', `The input is nested more than ${maxDepth} levels deep (limits.maxDepth).`);

export const tooLarge = (maxBodyBytes: number): BodyError =>
  new BodyError('limit_exceeded', `The body is larger than ${maxBodyBytes} bytes (limits.maxBodyBytes).`);
