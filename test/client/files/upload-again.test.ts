import { expect, test, vi } from 'vitest';
import { contentsOf, desk, pdf } from './desk.ts';

/** The server has lost the first upload, and knows only the second. */
async function afterFailedRun() {
  const upload = vi.fn().mockResolvedValueOnce({ id: 'gone' }).mockResolvedValue({ id: 'fresh' });
  const t = await desk({ upload, sim: { files: ['fresh'] } });
  await t.attach(pdf());
  await t.sendDraft();
  expect(t.turn().status).toBe('failed');
  return { ...t, upload };
}

test('"Send again" uploads a stored file again after a failed run, even after a reload', async () => {
  const t = await (await afterFailedRun()).reload();
  await t.sendAgain();
  expect([contentsOf(t.wire()[1]), t.turn().status]).toEqual([['Look', 'fresh'], 'completed']);
});

test('"Edit" uploads it again too', async () => {
  const t = await afterFailedRun();
  t.client.edit(t.turn().id);
  await vi.waitFor(() => expect(t.attached()).toMatchObject([{ status: 'ready', storedId: 'fresh' }]));
  await t.sendDraft();
  expect(t.turn().status).toBe('completed');
});

test('if that upload fails, nothing is sent and the file is named', async () => {
  const t = await afterFailedRun();
  t.upload.mockRejectedValueOnce(new Error('No room'));
  await t.sendAgain();
  expect(t.turn()).toMatchObject({ status: 'not-sent', code: 'upload-failed', detail: 'plan.pdf' });
  expect(t.wire()).toHaveLength(1);
  await t.sendAgain();
  expect(t.turn().status).toBe('completed');
});
