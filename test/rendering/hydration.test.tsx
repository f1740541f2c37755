import { act, cleanup, fireEvent, render } from '@testing-library/react';
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { version } from 'react';
import { version as domVersion } from 'react-dom';
import { hydrateRoot } from 'react-dom/client';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { LOST_REQUEST, startServer } from '../support/chat.ts';
import { statuses, wait } from '../support/page.tsx';
import { page, PAGES } from './pages.tsx';

const major = process.env.REACT_MAJOR ?? '19';
const node = (...args) => promisify(execFile)(process.execPath, args);
let server;

// In a process of its own, since libraries look for a DOM once, as they load.
beforeAll(async () => {
  const folder = await mkdtemp(join(tmpdir(), 'turnwise-server-'));
  await node(join(import.meta.dirname, 'bundle-server.js'), folder);
  const { stdout, stderr } = await node(join(folder, 'server.mjs'));
  server = { ...JSON.parse(stdout), stderr };
  return () => rm(folder, { recursive: true });
}, 120_000);

test(`the server and the browser both run React ${major}`, () => {
  const majors = [server.version, version, domVersion].map((each) => each.split('.')[0]);
  expect(majors).toEqual([major, major, major]);
});

test('a server with no DOM renders every page, with no warning and no request', () => {
  expect(server.stderr).toBe('');
  for (const name of Object.keys(PAGES))
    expect(server.html[name]).toMatch(/data-history="loading".*<textarea/s);
  expect(server.html['the parts']).toContain('<strong>Bold</strong>');
  expect(server.html['a chat in Arabic with a given conversation']).toContain('lang="ar" dir="rtl"');
});

const box = () => document.querySelector('textarea');
const type = (value) => fireEvent.change(box(), { target: { value } });

/** An earlier visit, which leaves an unknown turn and a draft in storage. */
async function visit(name, { sim, fetch }) {
  localStorage.clear();
  sessionStorage.clear();
  render(page(name, fetch));
  await wait(1);
  sim.inject(LOST_REQUEST);
  type('Did this arrive?');
  fireEvent.submit(box().form);
  await wait(30_000);
  type('Half a thought');
  await wait(1_000);
  cleanup();
  await wait(1);
}

test.each(Object.keys(PAGES))('%s: hydration is silent, and brings back a turn and a draft', async (name) => {
  const service = startServer();
  const problems = [];
  const note = (...problem) => void problems.push(problem);
  vi.spyOn(console, 'error').mockImplementation(note);
  vi.spyOn(console, 'warn').mockImplementation(note);
  await visit(name, service);

  const container = document.body.appendChild(document.createElement('div'));
  container.innerHTML = server.html[name];
  const servedBox = box();
  // With a synchronous callback, React warns if the highlighter happens to load during the `await`.
  const root = await act(async () =>
    hydrateRoot(container, page(name, service.fetch), { onRecoverableError: note }),
  );
  onTestFinished(() => {
    act(() => root.unmount());
    container.remove();
  });
  await wait(30_000);

  expect(problems).toEqual([]);
  expect(box()).toBe(servedBox);
  expect([statuses(), box().value]).toEqual([['unknown'], 'Half a thought']);
  expect(container).toHaveTextContent('Did this arrive?');
});
