import type { CallOptions } from '../core/backend.ts';
import { BackendError, toFailure, type Failure } from '../core/failure.ts';

export type Calls = ReturnType<typeof createCalls>;

const closed = () => new BackendError('interrupted', 'The chat was closed.');

/** Gives each request a time limit, and ends them all when the chat closes. */
export function createCalls() {
  const running = new Set<AbortController>();
  let open = false;

  return {
    async make<T>(limitMs: number, request: (options: CallOptions) => Promise<T>): Promise<T> {
      // The next credentials may be another person's.
      if (!open) throw closed();
      const controller = new AbortController();
      const { signal } = controller;
      const late = () => controller.abort(new BackendError('unreachable', `No answer within ${limitMs} ms.`));
      const timer = setTimeout(late, limitMs);
      running.add(controller);
      try {
        // The limit holds even for a backend that ignores the signal.
        return await new Promise<T>((resolve, reject) => {
          signal.addEventListener('abort', () => reject(signal.reason as BackendError));
          request({ signal }).then(resolve, reject);
        });
      } finally {
        clearTimeout(timer);
        running.delete(controller);
      }
    },
    isOpen: () => open,
    open() {
      open = true;
    },
    close() {
      open = false;
      running.forEach((controller) => controller.abort(closed()));
    },
  };
}

export function describeFailure(error: unknown): Failure {
  const failure = toFailure(error);
  const offline =
    failure.cause === 'unreachable' && typeof navigator !== 'undefined' && navigator.onLine === false;
  return offline ? { ...failure, cause: 'offline' } : failure;
}
