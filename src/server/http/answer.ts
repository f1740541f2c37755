/** A response as plain data, so that it can be stored and given again. */
export interface Answer {
  status: number;
  body: object;
  retryAfter?: string;
}

export type Report = (error: unknown) => void;

/** The host's set-up is at fault. It is a 4xx since nothing was done, and not 401 since signing in won't help. */
export const MISCONFIGURED = 424;

/** Ends a call. Its message goes to the browser, and its cause only to the host. */
export class Stop extends Error {
  readonly answer: Answer;

  constructor(status: number, message: string, more: { retryAfter?: string; cause?: unknown } = {}) {
    super(message, { cause: more.cause });
    this.answer = { status, body: { message }, retryAfter: more.retryAfter };
  }
}

/** An unforeseen error may have come after the service acted, so it is never a refusal. */
export function answerTo(error: unknown, report: Report): Answer {
  if (!(error instanceof Stop) || error.cause !== undefined) report(error);
  return error instanceof Stop
    ? error.answer
    : { status: 500, body: { message: 'The chat handler failed. See the server’s log.' } };
}

/** Runs the host's code ahead of the service, where a failure is still a plain refusal. */
export async function askHost<T>(name: string, ask: () => T | Promise<T>): Promise<T> {
  try {
    return await ask();
  } catch (cause) {
    throw new Stop(MISCONFIGURED, `The chat handler’s \`${name}\` failed. See the server’s log.`, { cause });
  }
}
