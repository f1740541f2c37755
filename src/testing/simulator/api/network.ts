import type { Fault } from '../faults.ts';
import type { RequestRecord } from '../records.ts';
import { recordAttempt, serve } from './server.ts';
import { errorResponse, type ExchangeResponse } from '../wire.ts';
import type { World } from '../world.ts';

const ERROR_PAGE = '<!doctype html><title>Service unavailable</title><h1>Service unavailable</h1>';

/** Carries a request to the server and its answer back, applying the request's fault if it has one. */
export async function transmit(world: World, request: RequestRecord): Promise<ExchangeResponse> {
  const { fault } = request;
  if (!fault) return serve(world, request);
  switch (fault.type) {
    case 'lost-request':
      recordDropped(world, request, 'lost');
      throw new TypeError('Failed to fetch');
    case 'lost-response':
      void serve(world, request);
      throw new TypeError('Failed to fetch');
    case 'repeated-request':
      void serve(world, request);
      return serve(world, request);
    case 'slow': {
      // Served inside the timer, so one long advance of a manual clock keeps events in order.
      if (fault.phase === 'request') {
        return new Promise((resolve) => world.after(fault.ms, () => resolve(serve(world, request))));
      }
      const answer = serve(world, request);
      // Awaiting a plain value would set the timer a tick late, after a manual clock may have advanced.
      const response = answer instanceof Promise ? await answer : answer;
      return new Promise((resolve) => world.after(fault.ms, () => resolve(response)));
    }
    default: {
      const response = substituteResponse(fault);
      const { status } = response;
      const isRefusal = status >= 400 && status < 500 && status !== 408;
      if (fault.processed) void serve(world, request);
      else recordDropped(world, request, isRefusal ? 'refused' : 'lost');
      return response;
    }
  }
}

/** Rejects when the signal aborts. The work behind `promise` carries on, as a real server's would. */
export function abortable<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Records a request that never reached the server. */
function recordDropped(world: World, request: RequestRecord, outcome: 'lost' | 'refused'): void {
  const record = recordAttempt(world, request);
  if (record) record.outcome = outcome;
  world.changed();
}

function substituteResponse(fault: Extract<Fault, { type: 'http' | 'html' | 'body' }>): ExchangeResponse {
  if (fault.type === 'html')
    return { status: 200, headers: { 'content-type': 'text/html' }, body: ERROR_PAGE };
  if (fault.type === 'body') {
    return { status: 200, headers: { 'content-type': 'application/json' }, body: fault.body };
  }
  const response = errorResponse(fault.status, `Simulated HTTP ${fault.status}.`);
  if (fault.retryAfterSeconds !== undefined)
    response.headers['retry-after'] = String(fault.retryAfterSeconds);
  return response;
}
