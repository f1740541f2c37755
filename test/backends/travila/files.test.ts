import { describe, expect, test, vi } from 'vitest';
import '../../../src/client/files/file-work.ts';
import { pass, setUp } from '../../support/chat.ts';

const REQUIRED = { fileResolution: { failureMode: 'FILE_RESOLUTION_FAILURE_MODE_FAIL_GENERATION' } };

describe.each(['async', 'sync'])('in %s mode', (mode) => {
  /** The server has no stored files, so none resolves. */
  async function sendFile(options = {}) {
    const t = await setUp({ mode, upload: async () => ({ id: 'file-1' }), ...options });
    t.client.attach([new File(['%PDF'], 'scan.pdf')]);
    t.client.setDraft('Sum this up');
    await vi.waitUntil(() => t.now().attachments[0].status !== 'preparing', { timeout: 20_000 });
    const result = t.client.sendDraft();
    await pass(5000);
    return { ...t, result: await result, body: t.requests('send-message')[0]?.body };
  }

  test('a required file asks for FAIL_GENERATION, so a missing one fails the run', async () => {
    const t = await sendFile();
    expect(t.body.overrideGenerationConfig).toEqual(REQUIRED);
    expect(t.body.userMessage.content[1]).toMatchObject({
      type: 'CONTENT_PART_TYPE_FILE_ID',
      content: 'file-1',
    });
    expect(t.turn().status).toBe('failed');
  });

  test('an optional file leaves the mode out, and the turn says that it may have been skipped', async () => {
    const t = await sendFile({ attachments: { required: false } });
    expect(t.body).not.toHaveProperty('overrideGenerationConfig');
    expect(t.sim.sends[0].skippedFiles).toEqual(['file-1']);
    expect(t.turn()).toMatchObject({ status: 'completed', uncheckedFiles: ['scan.pdf'] });
  });

  const upload = () => Promise.reject(new Error('No room'));

  test('a required file that cannot be uploaded holds the send', async () => {
    const t = await sendFile({ upload });
    expect([t.result.turnId, t.sends(), t.now().draft]).toEqual([undefined, 0, 'Sum this up']);
  });

  test('a message that goes without a file names it to the agent and to the person', async () => {
    const t = await sendFile({ upload, attachments: { required: false } });
    expect(t.body.userMessage.content[1].content).toContain('missing-file name="scan.pdf"');
    expect(t.turn()).toMatchObject({ status: 'completed', omittedFiles: ['scan.pdf'] });
  });

  test('a host can move the mode, rename the part and confirm the guarantee', async () => {
    const assumptions = {
      fileResolution: (onMissing) => ({ onMissing }),
      storedFilePart: 'FILE',
      fileResolutionConfirmed: true,
    };
    const t = await sendFile({ travila: { mode, assumptions } });
    expect([t.body.onMissing, t.body.userMessage.content[1].type]).toEqual([
      REQUIRED.fileResolution.failureMode,
      'FILE',
    ]);
    expect(t.turn().uncheckedFiles).toBeUndefined();
  });
});
