import { beforeEach, expect, test, vi } from 'vitest';
import * as mini from 'zod/mini';
import { pass } from '../../support/chat.ts';
import { APPROVE, ORDER, rounds, withTool } from './setup.ts';

const VALIDATOR = '@cfworker/json-schema';
const CONVERTER = '../../../src/client/tools/zod-mini.ts';
const PLAIN_SCHEMA = { type: 'object', properties: { id: { type: 'number' } } };

beforeEach(() => {
  for (const chunk of [VALIDATOR, CONVERTER])
    vi.doMock(chunk, () => Promise.reject(new TypeError('Failed to fetch')));
});

/** Imports take real time, which fake timers do not skip. */
async function passWithImports(ms) {
  for (let step = 0; step < ms; step += 500) {
    await pass(500);
    await vi.dynamicImportSettled();
  }
}

test('a send whose script fails to load gives that as the cause, and "Send again" works', async () => {
  const t = await withTool('async', { parameters: mini.object({}) }, { conversationKey: undefined });
  await t.send();
  await passWithImports(1000);
  expect(t.turn()).toMatchObject({ status: 'not-sent', code: 'load-failed', content: { text: 'Hi' } });
  vi.doUnmock(CONVERTER);
  void t.client.sendAgain(t.turn().id);
  await passWithImports(5000);
  expect(t.statuses()).toEqual(['completed']);
});

test('a call whose script fails to load waits for the person, and trying again is not an approval', async () => {
  const events = [];
  const tool = { parameters: PLAIN_SCHEMA, needsApproval: true };
  const t = await withTool('async', tool, { onEvent: (event) => events.push(event) });
  await t.ask(rounds([ORDER]), 0);
  await passWithImports(5000);
  expect([t.submissions(), t.turn().status]).toEqual([[], 'needs-action']);
  expect(events).toContainEqual(expect.objectContaining({ operation: 'runTool', code: 'load-failed' }));
  vi.doUnmock(VALIDATOR);
  for (const runs of [0, 1]) {
    void t.client.answerCall('call-1', APPROVE);
    await passWithImports(5000);
    expect(t.execute).toHaveBeenCalledTimes(runs);
  }
  expect(t.turn().status).toBe('completed');
});
