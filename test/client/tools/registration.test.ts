import '@cfworker/json-schema';
import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import * as mini from 'zod/mini';
import '../../../src/client/tools/zod-mini.ts';
import { pass, setUp } from '../../support/chat.ts';
import { MODES, ORDER, orderTool, rounds, withTool } from './setup.ts';

const JSON_SCHEMA = { type: 'object', properties: { id: { type: 'number' } }, required: ['id'] };
const standard = (more = {}) => ({
  '~standard': {
    version: 1,
    vendor: 'other',
    validate: async (value) =>
      typeof value.id === 'number'
        ? { value }
        : { issues: [{ message: 'not a number', path: [{ key: 'id' }] }] },
    ...more,
  },
});
const configs = (t) => t.requests('update-default').map(({ body }) => body.defaultGenerationConfig);
const fresh = { conversationKey: undefined };

describe.each(MODES)('in %s mode', (mode) => {
  test.each([
    ['zod', { parameters: z.object({ id: z.number() }) }],
    ['zod/mini', { parameters: mini.object({ id: mini.number() }) }],
    ['a Standard Schema', { parameters: standard({ jsonSchema: { input: () => JSON_SCHEMA } }) }],
    ['a Standard Schema with jsonSchema', { parameters: standard(), jsonSchema: JSON_SCHEMA }],
    ['JSON Schema', { parameters: JSON_SCHEMA }],
  ])('a tool written with %s is declared, and its arguments are checked', async (_, tool) => {
    const t = await withTool(mode, tool, fresh);
    await t.ask(rounds([ORDER, { name: 'order', arguments: { id: 'seven' } }]));
    const declared = { name: 'order', serverId: 'client', description: 'Finds an order.' };
    expect(configs(t)).toEqual([{ clientTools: [{ ...declared, parametersJsonSchema: JSON_SCHEMA }] }]);
    expect(t.submissions().flatMap(({ results }) => results.map((each) => each.resultJson))).toEqual([
      { found: 7 },
      { error: expect.stringMatching(/^Invalid arguments.*id/) },
    ]);
    expect([t.execute.mock.calls.length, t.turn().status]).toEqual([1, 'completed']);
  });

  test('declaring tools keeps the model and the system prompt', async () => {
    const t = await withTool(
      mode,
      {},
      { ...fresh, travila: { mode, model: 'm', systemPrompt: 'Be brief.' } },
    );
    await t.send('Hi', 3000);
    expect(configs(t)).toMatchObject([
      { models: ['m'], systemPrompt: 'Be brief.', clientTools: [{ name: 'order' }] },
    ]);
  });

  test("on a host's own conversation, tools run and nothing is declared", async () => {
    const t = await withTool(mode);
    await t.ask(rounds([ORDER]));
    expect([t.requests('update'), t.results()]).toEqual([[], [{ found: 7 }]]);
  });

  test('tools are declared again only when they change or go', async () => {
    const t = await withTool(mode, {}, fresh);
    await t.send('Hi', 3000);
    t.close();
    for (const tools of [{ order: orderTool() }, { refund: orderTool() }, undefined, {}]) {
      const tab = t.open({ tools });
      await pass();
      await tab.send('Hi', 3000);
      tab.close();
    }
    expect(configs(t).map(({ clientTools }) => clientTools.map(({ name }) => name))).toEqual([
      ['order'],
      ['refund'],
      [],
    ]);
    expect(t.sends()).toBe(5);
  });
});

test('a schema that cannot be converted holds the send and names the tool', async () => {
  const t = await setUp({ ...fresh, tools: { order: orderTool({ parameters: standard() }) } });
  await t.send('Hi', 1000);
  await vi.dynamicImportSettled();
  expect(t.turn()).toMatchObject({
    status: 'not-sent',
    detail: expect.stringMatching(/"order".*jsonSchema/),
  });
  expect(t.sends()).toBe(0);
});

test('the handler gets the arguments as the schema parsed them', async () => {
  const t = await withTool('async', {
    parameters: z.object({ id: z.number().default(3).transform(String) }),
  });
  await t.ask(rounds([{ name: 'order' }]));
  expect(t.results()).toEqual([{ found: '3' }]);
});
