import type { Operation } from './wire.ts';

interface FaultScope {
  /** Which requests it hits. `send` and `results` cover both modes; `read` is state. Default: any. */
  operation?: Operation | 'send' | 'read' | 'results' | undefined;
  /** How many requests it hits. Default 1; `Infinity` lasts until `clearFaults`. */
  times?: number | undefined;
}

interface Substitute {
  /** Whether the server handled the request before its answer was replaced. Default false. */
  processed?: boolean | undefined;
}

/** Something that goes wrong between the caller and the server. */
export type Fault = FaultScope &
  (
    | { type: 'lost-request' }
    | { type: 'lost-response' }
    | { type: 'repeated-request' }
    | { type: 'slow'; ms: number; phase?: 'response' | 'request' | undefined }
    | ({ type: 'http'; status: number; retryAfterSeconds?: number | undefined } & Substitute)
    | ({ type: 'html' } & Substitute)
    | ({ type: 'body'; body: string } & Substitute)
  );

const GROUPS: Partial<Record<string, readonly string[]>> = {
  send: ['send-message', 'send-message-sync'],
  read: ['conversation-state'],
  results: ['submit-client-tool-results', 'submit-client-tool-results-sync'],
};

export function createFaults() {
  let armed: { fault: Fault; left: number }[] = [];
  return {
    add(fault: Fault) {
      const left = fault.times ?? 1;
      if (left > 0) armed.push({ fault, left });
    },
    clear() {
      armed = [];
    },
    /** Uses up the oldest fault that matches. */
    take(operation: string): Fault | undefined {
      const hit = armed.find(
        ({ fault: { operation: scope } }) =>
          !scope || scope === operation || GROUPS[scope]?.includes(operation),
      );
      if (hit && --hit.left <= 0) armed.splice(armed.indexOf(hit), 1);
      return hit?.fault;
    },
  };
}
