import { anonymousVisitors, createChatHandler } from 'turnwise/server';
import { createSimulator } from 'turnwise/testing';

const simulator = createSimulator({
  runMs: 100,
  agent: ({ text }) => ({ reply: `**${text}**\n\n\`\`\`js\nconst answer = 42;\n\`\`\`` }),
});

export const chat = createChatHandler({
  apiKey: 'sk_simulated',
  authenticate: anonymousVisitors({ secret: crypto.randomUUID() }),
  fetch: simulator.fetch,
});
