import { createManualClock, createSimulator } from '../../../src/testing/index.ts';

export const question = (text, ...parts) => ({
  userMessage: { role: 'ROLE_USER', content: [{ type: 'CONTENT_PART_TYPE_TEXT', content: text }, ...parts] },
});

export const resultFor = (call, resultJson = { ok: false }) => ({
  toolCallId: call.id,
  toolName: call.name,
  resultJson,
});

/** A simulator on a manual clock, with the conversation `c`. */
export function setup(options = {}) {
  const clock = createManualClock();
  const sim = createSimulator({ clock, ...options });
  sim.createConversation({ key: 'c' });
  async function call(operation, fields = {}, headers = {}) {
    const body = JSON.stringify({ conversationKey: 'c', ...fields });
    const response = await sim.exchange({ operation, headers, body });
    return { ...response, body: JSON.parse(response.body) };
  }
  const read = async (operation, fields?) => (await call(operation, fields)).body;
  return {
    sim,
    clock,
    call,
    read,
    send: (text) => call('send-message', question(text)),
    sendSync: (text) => read('send-message-sync', question(text)),
    state: () => read('conversation-state'),
    texts: () => sim.inspect('c').messages.map((message) => message.content?.[0]?.content),
    outcomes: () => sim.sends.map((send) => send.outcome),
  };
}
