import { createChatHandler } from 'turnwise/server';
import { createManualClock, createSimulator } from 'turnwise/testing';

export const KEY = 'sk_test_key';
export const PROMPT = 'Never mention the discount code.';
export const SITE = 'http://localhost:3000';
export const text = (content) => ({ type: 'CONTENT_PART_TYPE_TEXT', content });
export const question = (conversationKey, ...content) => ({
  conversationKey,
  userMessage: { role: 'ROLE_USER', content: content.length ? content : [text('Hi')] },
});

/** A handler in front of a simulator in which Ann has the conversation "a" and Bob has "b". */
export function setUp({ sim: simOptions, ...options } = {}) {
  const clock = createManualClock();
  const sim = createSimulator({
    clock,
    auth: { secretKey: KEY },
    agent: ({ text }) => ({ reply: `re: ${text}` }),
    ...simOptions,
  });
  sim.createConversation({ key: 'a', user: 'ann' });
  sim.createConversation({ key: 'b', user: 'bob' });
  const errors = [];
  const settings = {
    apiKey: KEY,
    baseUrl: 'http://127.0.0.1/llm',
    fetch: sim.fetch,
    authenticate: (request) => request.headers.get('X-Login'),
    systemPrompt: PROMPT,
    onError: (error) => errors.push(error),
    ...options,
  };
  const handler = createChatHandler(settings);

  async function post(operation, body = {}, headers = {}, init = {}) {
    const response = await handler(
      new Request(`${SITE}/api/chat/${operation}`, {
        method: 'POST',
        headers: { 'Content-Type': 'application/json', 'X-Login': 'ann', ...headers },
        body: typeof body === 'string' ? body : JSON.stringify(body),
        ...init,
      }),
    );
    const raw = await response.text();
    return { status: response.status, headers: response.headers, raw, body: raw && JSON.parse(raw) };
  }

  return { sim, clock, handler, post, errors, last: () => sim.requests.at(-1) };
}

/** A `fetch` that holds each request until it is released. */
export function holdRequests(forward) {
  let arrive, release;
  const arrived = new Promise((resolve) => (arrive = resolve));
  const released = new Promise((resolve) => (release = resolve));
  const fetch = async (...call) => (arrive(), await released, forward(...call));
  return { fetch, arrived, release };
}
