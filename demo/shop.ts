import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { anonymousVisitors, createChatHandler, toNodeHandler } from 'turnwise/server';
import { createSimulator, type RunScript } from 'turnwise/testing';
import { root } from '../scripts/entries.js';
import { answer, typedIn } from './agent.ts';

/** With a key, the shop talks to the real service. Without one, `baseUrl` is not used. */
export interface Service {
  apiKey?: string;
  baseUrl?: string;
}

const TEAS = `| Tea | Tastes of | 100 g |
| --- | --- | --: |
| **Sencha** | Fresh grass | $14 |
| **Oolong** | Toast and honey | $18 |
| **Assam** | Malt | $11 |`;

const ANSWERS = new Map<string, RunScript>([
  ['Which tea should I try?', { reply: `I am a script, and I always say Oolong.\n\n${TEAS}` }],
  [
    'Take 10 seconds while I look around',
    {
      durationMs: 10_000,
      reply: 'I am a script, and I only waited. Your question followed you from page to page.',
    },
  ],
]);

function simulated() {
  const { fetch } = createSimulator({
    runMs: 1_500,
    agent: (question) => ANSWERS.get(typedIn(question.text)) ?? answer(question),
  });
  return { apiKey: 'sk_simulated', fetch };
}

/** The plain HTML shop: its files, and the handler that its widget talks to. */
export function createShop({ apiKey, baseUrl }: Service) {
  // Visitors last only as long as this process, so each start has an address, and thus stored turns, of its own.
  const address = `/shop/chat/${randomUUID()}`;
  const agent = apiKey
    ? 'The chat uses the real Travila service, and each message spends your key.'
    : 'The chat talks to a simulator with a scripted agent.';
  const read = (name: string) =>
    readFileSync(join(root, 'demo/shop', name), 'utf8')
      .replace('%ADDRESS%', address)
      .replace('%AGENT%', agent);
  const names = ['index.html', 'delivery.html', 'shop.css'];

  const handler = createChatHandler({
    ...(apiKey ? { apiKey, baseUrl } : simulated()),
    authenticate: anonymousVisitors({ secret: randomUUID() }),
    systemPrompt: `You answer questions for Slow Kettle, a made-up tea shop. It sells:\n\n${TEAS}`,
  });
  return {
    address,
    agent,
    files: names.map((name) => [`/shop/${name}`, read(name)] as const),
    chat: toNodeHandler(handler),
  };
}
