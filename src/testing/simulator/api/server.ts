import { operations, type Answer } from './operations.ts';
import type { SimulatorAuth } from '../options.ts';
import type { RequestRecord, SendRecord } from '../records.ts';
import { errorResponse, isObject, textOf, type WirePart } from '../wire.ts';
import { recordSend, type World } from '../world.ts';

/** Handles a request that has reached the server. */
export function serve(world: World, request: RequestRecord): Answer {
  const record = recordAttempt(world, request);
  const answer = route(world, request, record);
  // A record starts as `lost`. This send did arrive, so if nothing has changed that, it was refused.
  if (record?.outcome === 'lost') record.outcome = 'refused';
  world.changed();
  return answer;
}

/** Records a send, however malformed. Other operations leave no record. */
export function recordAttempt(world: World, request: RequestRecord): SendRecord | undefined {
  const { operation, headers, body } = request;
  if (operation !== 'send-message' && operation !== 'send-message-sync') return undefined;
  const content = isObject(body?.userMessage) ? body.userMessage.content : undefined;
  return recordSend(world, {
    conversationKey: typeof body?.conversationKey === 'string' ? body.conversationKey : '',
    text: Array.isArray(content) ? textOf((content as WirePart[]).filter(isObject)) : '',
    client: 'caller',
    turnId: headers['idempotency-key'],
  });
}

function route(world: World, { operation, headers, body }: RequestRecord, record: SendRecord | undefined) {
  const handler = operations.get(operation);
  if (!handler) return errorResponse(404, 'Unknown operation.');
  const { auth } = world.options;
  const user = auth ? authenticate(auth, headers) : headers['x-on-behalf-of'];
  if (auth && !user) return errorResponse(401, 'Invalid credentials.');
  if (!body) return errorResponse(400, 'The body is not a JSON object.');
  return handler(body, { world, user, record });
}

function authenticate(auth: SimulatorAuth, headers: Record<string, string>): string | undefined {
  const key = headers['x-api-key'];
  if (!key) return undefined;
  if (key === auth.secretKey) return headers['x-on-behalf-of'];
  const token = /^Bearer (.+)$/i.exec(headers.authorization ?? '')?.[1];
  return key === auth.publishableKey && token ? auth.verifyToken?.(token) : undefined;
}
