/** Work that can pause. One implementation serves synchronous and asynchronous callers. */
export type Steps<T> = Generator<void, T, void>;

export function runSync<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Gives the event loop a turn at each pause, and stops there if `signal` has aborted. */
export async function runAsync<T>(steps: Steps<T>, signal?: AbortSignal): Promise<T> {
  for (;;) {
    signal?.throwIfAborted();
    const step = steps.next();
    if (step.done) return step.value;
    await new Promise((resume) => (globalThis.setImmediate ?? setTimeout)(resume));
  }
}
