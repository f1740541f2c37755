import { describe, expect, test } from 'vitest';
import { question, setUp } from '../setup.ts';

describe.each(['send-message', 'send-message-sync'])('a 404 to %s with a pinned profile', (operation) => {
  const unknownProfile = () =>
    setUp({ profileId: 'typo', allowFile: () => true, sim: { profiles: ['shop'] } });

  test('is a set-up fault if the conversation exists', async () => {
    const { post, errors } = unknownProfile();
    const { status, body } = await post(operation, question('a'));
    expect([status, body.message]).toEqual([424, expect.stringContaining('`profileId`')]);
    expect(errors.map(({ cause }) => cause)).toEqual([expect.stringContaining('"typo"')]);
  });

  test.each(['gone', 'b'])('stays a 404 for "%s", which this user does not have', async (key) => {
    const { post, errors } = unknownProfile();
    expect([(await post(operation, question(key))).status, errors]).toEqual([404, []]);
  });

  test('is reported, but stays a 404, if a stored file may be what is missing', async () => {
    const { post, errors } = unknownProfile();
    const file = { type: 'CONTENT_PART_TYPE_FILE_ID', content: 'file-1' };
    expect((await post(operation, question('a', file))).status).toBe(404);
    expect(errors.map(({ message }) => message)).toEqual([expect.stringMatching(/file, or .*`profileId`/)]);
  });

  test('names both causes if the conversation cannot be read', async () => {
    const { post, sim } = unknownProfile();
    sim.inject({ type: 'http', status: 500, operation: 'conversation-state' });
    const { status, body } = await post(operation, question('a'));
    expect([status, body.message]).toEqual([404, expect.stringMatching(/conversation, or .* profile/)]);
  });
});

test.each(['INTERRUPT_POLICY_REJECT_NEW', 'made up', undefined])(
  'the policy %s is not reported as a mismatch',
  async (interruptPolicy) => {
    const { post, errors } = setUp();
    const { status } = await post('update-settings', { conversationKey: 'a', settings: { interruptPolicy } });
    expect([status, errors]).toEqual([200, []]);
  },
);

test('a policy that differs is reported once, however many chats have it', async () => {
  const { post, errors } = setUp();
  const body = { conversationKey: 'a', settings: { interruptPolicy: 'INTERRUPT_POLICY_QUEUE' } };
  await post('update-settings', body);
  await post('update-settings', body);
  expect(errors).toHaveLength(1);
});
