import type { RunScript, WireToolResult } from 'turnwise/testing';

/** Quotes what each tool really answered, so that the reply is true after a denial too. */
function report(results: WireToolResult[]): string {
  const lines = results.map(({ toolName, resultJson }) => `${toolName}: ${JSON.stringify(resultJson)}`);
  return `I am a script, so none of this is real. The tools told me:\n\n\`\`\`\n${lines.join('\n')}\n\`\`\``;
}

/** Two rounds of client tools: two calls at once, then one that the page asks the person about. */
export const BOOKING: RunScript = {
  rounds: [
    {
      text: 'I am a script. First I ask your browser two things at once.',
      calls: [{ name: 'get_time_zone' }, { name: 'find_tables', arguments: { guests: 2 } }],
    },
    { calls: [{ name: 'book_table', arguments: { guests: 2, time: '19:30' } }] },
  ],
  reply: report,
};

/** A client tool that the person answers. */
export const DELIVERY: RunScript = {
  rounds: [{ text: 'I am a script, so make an address up.', calls: [{ name: 'ask_address' }] }],
  reply: report,
};

/** A tool that the page has not declared. The server runs it, once the person has approved. */
export const REFUND: RunScript = {
  rounds: [
    {
      text: 'I am a script. This tool runs on the server, which wants your approval first.',
      calls: [
        {
          name: 'refund_order',
          by: 'server',
          needsApproval: true,
          arguments: { order: 'A-1042', amount: '$49' },
          result: { refunded: '$49' },
        },
      ],
    },
  ],
  reply: report,
};
