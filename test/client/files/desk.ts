import { vi } from 'vitest';
import '../../../src/client/files/file-work.ts';
import { pass, setUp } from '../../support/chat.ts';

export const note = (name = 'note.txt', text = 'Hello') => new File([text], name, { type: 'text/plain' });
export const pdf = (name = 'plan.pdf') => new File(['%PDF'], name, { type: 'application/pdf' });
/** Reading a blob takes real time, which fake timers do not skip. */
export const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

/** A host's `upload` whose calls the test settles. */
export function heldUpload() {
  const calls = [];
  const upload = (file, options) =>
    new Promise((resolve, reject) => calls.push({ file, ...options, resolve, reject }));
  const call = async (index = 0) => (await until(() => calls[index].file), calls[index]);
  return { upload, calls, call };
}

export function fileStorage(bytes = new Map()) {
  return {
    bytes,
    keys: async () => [...bytes.keys()],
    get: async (key) => bytes.get(key),
    set: async (key, blob) => void bytes.set(key, blob),
    remove: async (key) => void bytes.delete(key),
  };
}

/** A tab whose storage also holds bytes. */
export async function desk(options = {}) {
  const data = new Map();
  const files = fileStorage();
  const storage = {
    keys: () => [...data.keys()],
    get: (key) => data.get(key) ?? null,
    set: (key, value) => void data.set(key, value),
    remove: (key) => void data.delete(key),
    subscribe: () => () => {},
    files,
  };
  const first = await setUp({ storage, ...options });

  function extend(tab) {
    const attached = () => tab.now().attachments;
    const settled = () =>
      until(() => {
        if (attached().some(({ status }) => status === 'preparing')) throw new Error('Still preparing.');
      });
    return {
      ...first,
      ...tab,
      storage,
      bytes: files.bytes,
      attached,
      settled,
      attach: async (...picked) => [tab.client.attach(picked), await settled()][0],
      /** The bodies of the sends so far. */
      wire: () => first.requests('send-message').map(({ body }) => body),
      async sendDraft(text = 'Look') {
        tab.client.setDraft(text);
        return finish(tab.client.sendDraft());
      },
      sendAgain: () => finish(tab.client.sendAgain(tab.turn().id)),
      async reload() {
        tab.close();
        await pass();
        const next = extend(first.open());
        await pass();
        return next;
      },
    };

    async function finish(sending) {
      await pass(100);
      const result = await sending;
      await until(() => {
        if (tab.turn()?.status === 'sending') throw new Error('Still sending.');
      });
      await pass(5000);
      return result;
    }
  }
  return extend(first);
}

export const contentsOf = (body) => body.userMessage.content.map(({ content }) => content);
