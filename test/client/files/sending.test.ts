import { travila } from 'turnwise/travila';
import { describe, expect, test, vi } from 'vitest';
import { KEY, pass } from '../../support/chat.ts';
import { contentsOf, desk, heldUpload, note, pdf, until } from './desk.ts';

const REFUSED = { type: 'http', status: 400, operation: 'send' };
const failing = () => Promise.reject(new Error('Disk full'));
const modeOf = (body) => body.overrideGenerationConfig?.fileResolution.failureMode;

describe('uploads', () => {
  test('one holds the send until it ends; a failure holds it too, and a retry mends that', async () => {
    const { upload, call } = heldUpload();
    const t = await desk({ upload, sim: { files: ['f1'] } });
    t.client.attach([pdf()]);
    expect(await t.sendDraft()).toEqual({ held: 'file-preparing' });
    (await call(0)).reject(new Error('Disk full'));
    await t.settled();
    expect(t.attached()).toMatchObject([
      { problem: 'upload-failed', detail: expect.stringContaining('Disk full') },
    ]);
    expect(await t.sendDraft()).toEqual({ held: 'file-failed' });
    t.client.retryAttachment(t.attached()[0].id);
    const second = await call(1);
    expect([second.file.name, await second.file.text()]).toEqual(['plan.pdf', '%PDF']);
    second.resolve({ id: 'f1' });
    await t.settled();
    await t.sendDraft();
    expect(t.wire().map(contentsOf)).toEqual([['Look', 'f1']]);
    expect(t.now()).toMatchObject({ draft: '', attachments: [], turns: [{ status: 'completed' }] });
  });

  test('removing a file aborts its upload, and a late answer does not bring it back', async () => {
    const { upload, call } = heldUpload();
    const t = await desk({ upload });
    t.client.attach([pdf()]);
    const { signal, resolve } = await call();
    t.client.removeAttachment(t.attached()[0].id);
    expect(signal.aborted).toBe(true);
    resolve({ id: 'f1' });
    await until(() => expect(t.bytes.size).toBe(0));
    expect(t.attached()).toEqual([]);
  });

  test('a file removed while it is read is neither uploaded nor kept', async () => {
    const upload = vi.fn(async () => ({ id: 'f1' }));
    const t = await desk({ upload });
    const slow = pdf();
    let finishReading;
    slow.arrayBuffer = vi.fn(() => new Promise((resolve) => (finishReading = resolve)));
    t.client.attach([slow]);
    await until(() => expect(slow.arrayBuffer).toHaveBeenCalled());
    t.client.removeAttachment(t.attached()[0].id);
    await pass();
    finishReading(new ArrayBuffer(4));
    await pass();
    expect([upload.mock.calls.length, t.bytes.size]).toEqual([0, 0]);
  });

  test.each([[undefined], [{ id: 42 }]])(
    'an answer of %j is a failure that says what to return',
    async (answer) => {
      const t = await desk({ upload: async () => answer });
      await t.attach(pdf());
      expect(t.attached()[0]).toMatchObject({ status: 'failed', detail: expect.stringContaining('{ id }') });
    },
  );

  test('one that a reload cut short starts again only when asked', async () => {
    const { upload, call, calls } = heldUpload();
    const first = await desk({ upload });
    first.client.attach([pdf()]);
    await call();
    const t = await first.reload();
    await t.settled();
    expect([t.attached()[0].problem, calls.length]).toEqual(['interrupted', 1]);
    t.client.retryAttachment(t.attached()[0].id);
    expect(await (await call(1)).file.text()).toBe('%PDF');
  });
});

describe('required files', () => {
  test.each(['async', 'sync'])(
    'a %s send asks to fail rather than skip, and the failure is shown',
    async (mode) => {
      const t = await desk({ mode, upload: async () => ({ id: 'gone' }) });
      await t.attach(pdf());
      await t.sendDraft();
      expect(modeOf(t.wire()[0])).toBe('FILE_RESOLUTION_FAILURE_MODE_FAIL_GENERATION');
      await pass(30_000);
      expect(t.turn().status).toBe('failed');
      t.client.edit(t.turn().id);
      expect(t.now()).toMatchObject({ draft: 'Look', attachments: [{ name: 'plan.pdf' }] });
    },
  );

  test('`required: false` goes past a failed file, and records what was left out or may be', async () => {
    const upload = async (file) => (file.name === 'bad.pdf' ? failing() : { id: 'gone' });
    const t = await desk({ upload, attachments: { required: false } });
    await t.attach(pdf('bad.pdf'), pdf());
    await t.sendDraft();
    expect(modeOf(t.wire()[0])).toBeUndefined();
    expect((await t.reload()).turn()).toMatchObject({
      status: 'completed',
      omittedFiles: ['bad.pdf'],
      uncheckedFiles: ['plan.pdf'],
    });
  });

  test('a server known to fail on a missing file leaves no doubt to record', async () => {
    const travila = { assumptions: { fileResolutionConfirmed: true } };
    const t = await desk({ upload: async () => ({ id: 'f1' }), travila, sim: { files: ['f1'] } });
    await t.attach(pdf());
    await t.sendDraft();
    expect([t.turn().status, t.turn().uncheckedFiles]).toEqual(['completed', undefined]);
  });

  test('`allowOmit: false` leaves only retry and removal', async () => {
    const t = await desk({ upload: failing, attachments: { allowOmit: false } });
    await t.attach(pdf());
    t.client.omitAttachment(t.attached()[0].id);
    expect(await t.sendDraft()).toEqual({ held: 'file-failed' });
  });
});

describe('a message with files that was not sent', () => {
  async function refused() {
    const first = await desk({ upload: failing });
    await first.attach(note(), pdf());
    first.client.omitAttachment(first.attached()[1].id);
    first.sim.inject(REFUSED);
    await first.sendDraft();
    return first.reload();
  }

  test('"Send again" after a reload sends the same parts, and the bytes then go', async () => {
    const t = await refused();
    await t.sendAgain();
    expect(t.wire()[1]).toEqual(t.wire()[0]);
    expect(contentsOf(t.wire()[1])).toEqual([
      'Look',
      expect.stringContaining('Hello'),
      expect.stringContaining('missing-file name="plan.pdf"'),
    ]);
    expect(t.now().turns).toMatchObject([{ status: 'completed', omittedFiles: ['plan.pdf'] }]);
    await until(() => expect(t.bytes.size).toBe(0));
  });

  test('Edit puts the files back, ready to send', async () => {
    const t = await refused();
    t.client.edit(t.turn().id);
    expect(t.attached()).toMatchObject([{ status: 'ready' }, { status: 'failed', omitted: true }]);
    await t.sendDraft();
    expect(t.wire()[1]).toEqual(t.wire()[0]);
  });

  test('with its bytes gone, "Send again" names the file and sends nothing, and Edit shows the loss', async () => {
    const t = await refused();
    t.bytes.clear();
    await t.sendAgain();
    expect(t.turn()).toMatchObject({ status: 'not-sent', reason: 'file-missing', detail: 'note.txt' });
    t.client.edit(t.turn().id);
    await until(() => expect(t.attached()[0]).toMatchObject({ name: 'note.txt', problem: 'lost' }));
    expect([await t.sendDraft(), t.sends()]).toEqual([{ held: 'file-failed' }, 1]);
  });
});

describe('a change of storage', () => {
  const choose = (t, storage) =>
    t.client.setOptions({
      backend: travila({ baseUrl: '/api', fetch: t.fetch }),
      conversationKey: KEY,
      storage,
    });

  test('takes the bytes out and back in, and the file can still be sent', async () => {
    const first = await desk();
    await first.attach(note());
    const t = await first.reload();
    choose(t, 'memory');
    await until(() => expect(t.bytes.size).toBe(0));
    choose(t, t.storage);
    await until(() => expect(t.bytes.size).toBe(1));
    await t.sendDraft();
    expect(contentsOf(t.wire()[0])[1]).toContain('Hello');
  });

  test('holds for files picked later, though none was attached at the time', async () => {
    const t = await desk();
    await t.attach(note());
    await t.sendDraft();
    choose(t, 'memory');
    await t.attach(note());
    expect([t.attached()[0].status, t.bytes.size]).toEqual(['ready', 0]);
  });
});
