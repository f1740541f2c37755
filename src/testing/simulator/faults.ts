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

const OPERATION_GROUPS: Partial<Record<string, readonly string[]>> = {
  send: ['send-message', 'send-message-sync'],
  read: ['conversation-state'],
  results: ['submit-client-tool-results', 'submit-client-tool-results-sync'],
};

function appliesTo({ operation: scope }: Fault, operation: string): boolean {
  if (!scope || scope === operation) return true;
  return OPERATION_GROUPS[scope]?.includes(operation) ?? false;
}

/** The faults that wait for a request. */
export function createFaults() {
  let armed: { fault: Fault; timesLeft: number }[] = [];
  return {
    add(fault: Fault) {
      const timesLeft = fault.times ?? 1;
      if (timesLeft > 0) armed.push({ fault, timesLeft });
    },
    clear() {
      armed = [];
    },
    /** Returns the oldest fault that applies, and counts one use of it. */
    take(operation: string): Fault | undefined {
      const entry = armed.find(({ fault }) => appliesTo(fault, operation));
      if (!entry) return undefined;
      entry.timesLeft -= 1;
      if (entry.timesLeft <= 0) armed.splice(armed.indexOf(entry), 1);
      return entry.fault;
    },
  };
}
