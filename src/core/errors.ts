const BRAND = Symbol.for('hedgerow.error');

/** Thrown for bad configuration and bad input. `code` is stable; docs/scanning.md lists the codes. */
export class HedgerowError extends Error {
  override readonly name = 'HedgerowError';
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** Recognises errors from another installed copy of the package too. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

/** Names a value's type for an error message, without showing the value. */
export function typeName(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return 'an array';
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

export function expectString(value: unknown, name: string): asserts value is string {
  if (typeof value !== 'string') {
    throw new HedgerowError('invalid_input', `${name} must be a string, but it is ${typeName(value)}.`);
  }
}
