// What people did before they closed the tab. Each visit leaves records in a different state.
// `run` gets the helpers of capture-records.js. The simulator's clock stands still until `finish()`.

const hang = () => new Promise(() => {});
const textFile = (name, content = 'Some notes') => new File([content], name, { type: 'text/plain' });
const pdf = (name) => new File(['%PDF'], name, { type: 'application/pdf' });
const NOT_UTF8 = new Uint8Array([0xc3, 0x28]);
const calling = (name, more) => ({ rounds: [{ calls: [{ name, arguments: { amount: 5 }, ...more }] }] });

/** Uploads a file, or fails or hangs if its name says so. */
async function upload({ name }) {
  if (name.startsWith('fails')) throw new Error('The upload was refused');
  return name.startsWith('hangs') ? hang() : { id: 'stored-1' };
}

/** One question, whose run follows `script` to its end. */
const ending = (status, script) => ({
  name: `a turn that is ${status}`,
  async run({ sim, ask, finish, reaches }) {
    sim.script(script);
    await ask('running');
    finish();
    await reaches(status);
  },
});

/** One question, whose send meets `fault`. */
const faulty = (name, status, fault, options) => ({
  name,
  options,
  async run({ sim, ask }) {
    sim.inject({ operation: 'send', ...fault });
    await ask(status);
  },
});

/** One call of a client tool, left at `stage`. */
const tool = (name, stage, toolName, { execute = hang, answer, fault } = {}) => ({
  name,
  execute,
  async run({ client, sim, ask, finish, callReaches }) {
    sim.script(calling(toolName));
    if (fault) sim.inject({ operation: 'results', ...fault });
    await ask('running');
    finish();
    if (answer) void client.answerCall((await callReaches(/^needs-/)).callId, answer);
    await callReaches(new RegExp(`^${stage}$`));
  },
});

export const TRAVILA_VISITS = [
  faulty('a turn that is sending', 'sending', { type: 'slow', phase: 'request', ms: 500 }),
  faulty('a lost send that is being checked', 'checking', { type: 'lost-request' }),
  faulty('a turn that is unknown', 'unknown', { type: 'lost-request' }, { patienceMs: 200 }),
  faulty('a turn that was accepted and is not in the history', 'accepted', { type: 'body', body: '{}' }),
  faulty('a turn that the server refused', 'not-sent', { type: 'http', status: 403 }),
  { name: 'a turn that is accepted', sim: { startDelayMs: 500 }, run: ({ ask }) => ask('accepted') },
  { name: 'a turn that is running', run: ({ ask }) => ask('running') },
  ending('completed', {}),
  ending('incomplete', { finishReason: 'length' }),
  ending('failed', { status: 'failed', error: 'The model is overloaded' }),
  ending('cancelled', { status: 'cancelled' }),
  ending('timed-out', { status: 'timed-out' }),
  {
    name: 'a turn that is queued behind another',
    options: { policy: 'queue', sendWhileBusy: true },
    async run({ ask }) {
      await ask('running');
      await ask('queued', 'And then?');
    },
  },
  {
    name: 'an unknown turn that was sent again, then dismissed',
    options: { patienceMs: 200 },
    async run({ client, sim, ask, reaches }) {
      sim.inject({ type: 'lost-request', operation: 'send', times: 2 });
      const first = await ask('unknown');
      await client.sendAgain(first.id);
      client.dismiss((await reaches('unknown')).id);
    },
  },
  {
    name: 'a draft, with files in every state',
    options: { upload },
    async run({ client, until }) {
      const files = () => client.getSnapshot().attachments;
      client.setDraft('Half a thought\n下書き');
      const names = ['plan.pdf', 'fails.pdf', 'hangs.pdf'];
      client.attach([textFile('notes.txt'), textFile('menu.txt', NOT_UTF8), ...names.map(pdf)]);
      await until(() => files().filter(({ status }) => status === 'preparing').length === 1);
      client.omitAttachment(files()[1].id);
    },
  },
  {
    name: 'a refused turn with files and context',
    options: { upload, context: () => ({ product: 'Red shoes' }) },
    sim: { files: ['stored-1'] },
    async run({ client, sim, until, reaches }) {
      const files = () => client.getSnapshot().attachments;
      client.setDraft('Look at these');
      client.attach([textFile('notes.txt'), pdf('plan.pdf'), pdf('fails.pdf')]);
      await until(() => files().every(({ status }) => status !== 'preparing'));
      client.omitAttachment(files()[2].id);
      sim.inject({ type: 'http', operation: 'send', status: 403 });
      void client.sendDraft();
      await reaches('not-sent');
    },
  },
  {
    name: 'three conversations, one of them unread',
    async run({ client, ask, finish, reaches, until, stored }) {
      await ask('running', 'Plums');
      finish();
      await reaches('completed');
      client.newConversation();
      await ask('running', 'Pears');
      client.newConversation();
      await ask('running', 'Figs');
      finish();
      await until(() => stored('turn').every(({ status }) => status === 'completed'));
      client.setDraft('And quinces?');
    },
  },
  tool('a tool that awaits approval', 'needs-approval', 'pay'),
  tool('a tool that awaits an answer', 'needs-answer', 'ask'),
  tool('a tool that is running', 'running', 'locate'),
  tool('a tool whose result is on its way', 'answered', 'locate', {
    execute: () => ({ city: 'Lisbon' }),
    fault: { type: 'slow', phase: 'request', ms: 1e9 },
  }),
  tool('a tool that failed', 'submitted', 'locate', {
    execute: () => Promise.reject(new Error('No signal')),
  }),
  tool('a tool that was denied', 'submitted', 'pay', { answer: { type: 'deny', reason: 'Too dear' } }),
  {
    name: 'a tool that a synchronous send asked for',
    travila: { mode: 'sync' },
    execute: hang,
    async run({ sim, ask, finish, callReaches, until }) {
      sim.script(calling('ask'));
      const asked = ask('needs-action');
      await until(() => sim.sends.length > 0);
      finish();
      await asked;
      await callReaches(/^needs-answer$/);
    },
  },
  { name: 'a widget that was left open', run: ({ openWidget }) => openWidget() },
];

/** The words of each question choose what the demo's graph does. */
export const LANGGRAPH_VISITS = [
  {
    name: 'turns that ended in each way, and a draft with a file',
    async run({ client, ask, reaches, until }) {
      await ask('completed', 'Hello');
      await ask('incomplete', 'cut off');
      await ask('running', 'forever');
      await client.stop();
      await reaches('cancelled');
      await ask('failed', 'throw');
      client.setDraft('One more thing');
      client.attach([textFile('notes.txt')]);
      await until(() => client.getSnapshot().attachments[0].status === 'ready');
    },
  },
  { name: 'a turn that is running', run: ({ ask }) => ask('running', 'forever') },
  { name: 'a turn that needs an approval', run: ({ ask }) => ask('needs-action', 'refund') },
  {
    name: 'a turn that went on after an approval',
    async run({ client, ask, reaches, until }) {
      await ask('needs-action', 'refund');
      const call = await until(() => client.getSnapshot().exchanges.at(-1).pendingCalls?.[0]);
      await client.answerCall(call.id, { type: 'approve' });
      await reaches('completed');
    },
  },
  { name: 'a widget that was left open', run: ({ openWidget }) => openWidget() },
];
