/** Causes after which the server may still have acted on the request. */
export const AMBIGUOUS_CAUSES = [
  'offline',
  'unreachable',
  'server-error',
  'bad-response',
  'oversized',
  'interrupted',
] as const;

/** Causes that mean this request was turned away, or was never made. */
export const REFUSALS = [
  'denied',
  'not-found',
  'wrong-address',
  'rate-limited',
  'busy',
  'too-large',
  'rejected',
  'misconfigured',
  'file-missing',
] as const;

export type Refusal = (typeof REFUSALS)[number];

/** Why a request to the backend failed. */
export type FailureCause = (typeof AMBIGUOUS_CAUSES)[number] | Refusal;

export interface Failure {
  cause: FailureCause;
  /** The raw error, for "Details". */
  detail: string;
  /** How long the server asked us to leave it alone. */
  retryAfterMs?: number;
}

export function isRefusal(cause: FailureCause): cause is Refusal {
  return (REFUSALS as readonly string[]).includes(cause);
}

/** What a backend throws. Any other error counts as `unreachable`, which proves nothing. */
export class BackendError extends Error {
  override readonly name = 'BackendError';
  override readonly cause: FailureCause;
  readonly retryAfterMs: number | undefined;

  constructor(cause: FailureCause, message: string, options: { retryAfterMs?: number } = {}) {
    super(message);
    this.cause = cause;
    this.retryAfterMs = options.retryAfterMs;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toFailure(error: unknown): Failure {
  return error instanceof BackendError
    ? { cause: error.cause, detail: error.message, retryAfterMs: error.retryAfterMs }
    : { cause: 'unreachable', detail: messageOf(error) };
}
