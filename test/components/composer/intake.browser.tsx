import { cleanup, render, screen } from '@testing-library/react';
import { createStore, keys } from 'idb-keyval';
import { Chat } from 'turnwise';
import { createSimulator } from 'turnwise/testing';
import { travila } from 'turnwise/travila';
import { expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { addKitStyle, part } from '../../support/stage.tsx';

const eventually = (read) => expect.poll(read, { timeout: 15_000 });
const attached = () =>
  [...document.querySelectorAll('.turnwise-attachment')].map(
    (each) => `${each.textContent}: ${each.dataset.status}`,
  );
const note = () => new File(['Hello'], 'note.txt', { type: 'text/plain' });

async function picture(name, width, height, type = 'image/png') {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d').fillRect(0, 0, width / 2, height);
  return new File([await canvas.convertToBlob({ type })], name, { type });
}

function transfer(file, text?) {
  const data = new DataTransfer();
  data.items.add(file);
  if (text) data.setData('text/plain', text);
  return data;
}

async function open() {
  addKitStyle();
  const sim = createSimulator({ runMs: 0, agent: () => ({ reply: 'Yes' }) });
  const userId = crypto.randomUUID();
  const options = {
    userId,
    conversationKey: sim.createConversation(),
    backend: travila({ baseUrl: '/api', fetch: sim.fetch }),
  };
  let view = render(<Chat {...options} />);
  return {
    stored: async () =>
      (await keys(createStore('turnwise-files-v1', 'files'))).filter((key) => key.includes(userId)).length,
    choose: (storage) => view.rerender(<Chat {...options} storage={storage} />),
    /** A new client, which has nothing in memory. */
    reload: () => (cleanup(), (view = render(<Chat {...options} />))),
    async send() {
      await eventually(() => part('send').ariaDisabled).toBe('false');
      await userEvent.click(part('send'));
      await eventually(() => document.querySelector('[data-turn-status=completed]')).toBeTruthy();
      return sim.requests.find(({ operation }) => operation === 'send-message').body.userMessage.content;
    },
  };
}

const bytesOf = ({ content }) => Uint8Array.from(atob(content), (character) => character.charCodeAt(0));

test('a large photo is scaled down, a small picture goes as it is, and both show a preview', async () => {
  const { send } = await open();
  const small = await picture('icon.png', 40, 40);
  await userEvent.upload(part('picker'), [await picture('PHOTO.JPG', 4000, 3000, 'image/jpeg'), small]);
  await eventually(attached).toEqual(['PHOTO.JPG: ready', 'icon.png: ready']);
  await eventually(() => part('preview').naturalWidth).toBe(240);
  const [photo, icon] = await send();
  const { width, height } = await createImageBitmap(new Blob([bytesOf(photo)]));
  expect([width, height, photo.metadata.mimeType]).toEqual([2048, 1536, 'image/jpeg']);
  expect(bytesOf(icon)).toEqual(new Uint8Array(await small.arrayBuffer()));
  await eventually(() => screen.getByAltText('PHOTO.JPG').naturalWidth).toBe(2048);
});

test('a picture that cannot be decoded is named, and holds the send', async () => {
  await open();
  await userEvent.upload(part('picker'), new File(['text'], 'broken.png', { type: 'image/png' }));
  await eventually(() => part('attachment-name')?.textContent).toBe("broken.png couldn't be read.");
  expect(part('composer').dataset.held).toBe('file-failed');
});

test('a file can be dropped anywhere on the chat', async () => {
  await open();
  const drag = (type) =>
    part('transcript').dispatchEvent(
      new DragEvent(type, { dataTransfer: transfer(note()), bubbles: true, cancelable: true }),
    );
  drag('dragover');
  await eventually(() => part('drop')).toBeTruthy();
  expect(drag('drop')).toBe(false);
  await eventually(attached).toEqual(['note.txt: ready']);
  expect(part('drop')).toBeNull();
});

test('a paste of text with a picture is left to the text box, and a picture alone attaches', async () => {
  await open();
  const paste = (clipboardData) =>
    part('input').dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
    );
  expect(paste(transfer(await picture('cells.png', 9, 9), 'A1'))).toBe(true);
  expect(paste(transfer(await picture('image.png', 9, 9)))).toBe(false);
  await eventually(attached).toEqual(['image.png: ready']);
});

test('an unsent file survives in IndexedDB, and leaves it once it is answered', async () => {
  const { reload, send, stored } = await open();
  await userEvent.upload(part('picker'), note());
  await eventually(attached).toEqual(['note.txt: ready']);
  expect(await stored()).toBe(1);
  reload();
  expect((await send())[0].content).toContain('Hello');
  await eventually(stored).toBe(0);
});

test('withdrawing consent empties IndexedDB, and the file can still be sent', async () => {
  const { reload, choose, send, stored } = await open();
  await userEvent.upload(part('picker'), note());
  await eventually(attached).toEqual(['note.txt: ready']);
  reload();
  choose('memory');
  await eventually(stored).toBe(0);
  expect((await send())[0].content).toContain('Hello');
});
