import type { FailureCause, TurnReason, TurnStatus } from 'turnwise';
import type { Fault, RunScript, SendOutcome } from 'turnwise/testing';
import type { Stage } from './stage.ts';

/** Does something on a stage, or waits for something there and throws if it does not come. */
export type Action = (stage: Stage, screen: HTMLElement) => unknown;

const pause = () => new Promise((resolve) => setTimeout(resolve, 10));

/** Storybook's `waitFor` belongs to play functions, and actions also run when a reviewer presses Next. */
export async function until(
  what: string,
  read: () => unknown,
  wanted: unknown,
  limitMs = 20_000,
): Promise<void> {
  const deadline = performance.now() + limitMs;
  do {
    await pause();
    if (read() === wanted) return;
  } while (performance.now() < deadline);
  throw new Error(`Expected ${what} to be "${String(wanted)}", but it is "${String(read())}".`);
}

export async function perform(actions: readonly Action[], stage: Stage, screen: HTMLElement) {
  for (const action of actions) await action(stage, screen);
}

/** The client draws a turn's id at random, which would change any story that shows it. */
async function withStableId(id: number, makeTurn: () => Promise<unknown>) {
  crypto.getRandomValues = (bytes) => (new Uint8Array(bytes.buffer).fill(id), bytes);
  await makeTurn().finally(() => Reflect.deleteProperty(crypto, 'getRandomValues'));
}

/** Counting the sends keeps apart the first turns of two conversations. */
const nextId = ({ client, sim }: Stage) => client.getSnapshot().turns.length + sim.sends.length + 1;

export const send =
  (text: string): Action =>
  async (stage) => {
    const { client } = stage;
    await until('the hold on sending', () => client.getSnapshot().held, undefined);
    await withStableId(nextId(stage), () => client.send(text));
  };

export const sendDraft: Action = async (stage) => {
  const { client } = stage;
  await until('the hold on sending', () => client.getSnapshot().held, undefined);
  await withStableId(nextId(stage), client.sendDraft);
};

export const sendAgain: Action = ({ client }) =>
  withStableId(0xff, () => client.sendAgain(client.getSnapshot().turns.at(-1)!.id));

export const draft =
  (text: string): Action =>
  ({ client }) =>
    client.setDraft(text);

export const fault =
  (armed: Fault): Action =>
  ({ sim }) =>
    sim.inject(armed);

export const script =
  (run: RunScript): Action =>
  ({ sim }) =>
    sim.script(run);

/** Moves the server's clock. Each step of a run takes 1,000 ms. */
export const advance =
  (ms: number): Action =>
  ({ clock }) =>
    clock.advance(ms);

export const otherDeviceSends =
  (text: string, run?: RunScript): Action =>
  ({ sim, conversationKey }) =>
    sim.sendAsOtherClient(conversationKey, text, run);

/** Fails every request inside the browser, where the simulator has no say. */
export const disconnect =
  (cause: FailureCause): Action =>
  ({ link }) =>
    (link.failure = cause);

export const reconnect: Action = ({ link }) => (link.failure = undefined);

/** Lets the client's bounded wait run out, and stops it as soon as the newest turn has this status. */
export const waitUntil =
  (status: TurnStatus): Action =>
  async ({ client, options }) => {
    const newest = () => client.getSnapshot().turns.at(-1)?.status;
    client.setOptions({
      ...options,
      patienceMs: 0,
      onTurnChange: (turn) => turn.status === status && client.setOptions(options),
    });
    await until('the newest turn', newest, status).finally(() => client.setOptions(options));
  };

/** Asserts a turn's status and reason on screen. By default it is the newest turn. */
export const shows =
  <Status extends TurnStatus>(status: Status, reason?: TurnReason<Status>, index = -1): Action =>
  (_, screen) => {
    const shown = () => {
      const exchanges = screen.querySelectorAll<HTMLElement>('[data-turn-status]');
      const { turnStatus, turnReason } = [...exchanges].at(index)?.dataset ?? {};
      return [turnStatus, turnReason].join(' ').trim();
    };
    return until('the turn on screen', shown, [status, reason].join(' ').trim());
  };

/** Asserts what really became of every send so far. */
export const serverHas =
  (...outcomes: SendOutcome[]): Action =>
  ({ sim }) =>
    until('the server’s record', () => sim.sends.map(({ outcome }) => outcome).join(), outcomes.join());

/** Asserts that something is on screen. */
export const sees =
  (selector: string): Action =>
  (_, screen) =>
    until(`the presence of ${selector}`, () => screen.querySelector(selector) !== null, true);

/** Clicks an element once it is on screen. A selector works in every locale, as a name would not. */
export const press =
  (selector: string): Action =>
  async (stage, screen) => {
    await sees(selector)(stage, screen);
    screen.querySelector<HTMLElement>(selector)!.click();
  };

/** Asserts the newest turn's status in the client, where there is no screen. */
export const reaches =
  (status: TurnStatus): Action =>
  ({ client }) =>
    until('the newest turn', () => client.getSnapshot().turns.at(-1)?.status, status);

/** Asserts that these words are on screen. */
export const reads =
  (text: string): Action =>
  (_, screen) =>
    until(`the presence of “${text}”`, () => screen.textContent.includes(text), true);
