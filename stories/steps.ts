import { expect, waitFor } from 'storybook/test';
import type { TurnReason, TurnStatus } from 'turnwise';
import type { Fault, RunScript } from 'turnwise/testing';
import type { Step } from './scenario.tsx';

const eventually = (check: () => unknown) => waitFor(check, { timeout: 10_000 });

export const fault = (name: string, armed: Fault): Step => ({ name, run: ({ sim }) => sim.inject(armed) });

export const script = (name: string, run: RunScript): Step => ({ name, run: ({ sim }) => sim.script(run) });

/** Sends, and waits until the request has left, so that the next step cannot overtake it. */
export const send = (text: string): Step => ({
  name: `The person sends “${text}”`,
  async run({ client, sim }) {
    const requests = () => sim.requests.filter(({ operation }) => operation.startsWith('send-message'));
    const before = requests().length;
    await eventually(() => expect(client.getSnapshot().held).toBeUndefined());
    await client.send(text);
    await eventually(() => expect(requests()).toHaveLength(before + 1));
  },
});

export const advance = (ms: number): Step => ({
  name: `${ms} ms pass on the server`,
  run: ({ clock }) => clock.advance(ms),
});

/** Asserts the status of the newest turn on screen. */
export const shows = <Status extends TurnStatus>(status: Status, reason?: TurnReason<Status>): Step => ({
  name: `The turn is ${status}${reason ? ` (${reason})` : ''}`,
  run: (_, canvas) =>
    eventually(async () => {
      const turn = [...canvas.querySelectorAll('[data-turn-status]')].at(-1);
      await expect(turn).toHaveAttribute('data-turn-status', status);
      if (reason) await expect(turn).toHaveAttribute('data-turn-reason', reason);
    }),
});
