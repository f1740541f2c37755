import { act, render } from '@testing-library/react';
import { createElement } from 'react';
import * as turnwise from 'turnwise';
import { langgraph } from 'turnwise/langgraph';
import { travila } from 'turnwise/travila';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { reopen, replay } from './reopen.js';

const pins = import.meta.glob('./pins/*/records.json', { eager: true, import: 'default' });

const kit = {
  ...turnwise,
  travila,
  langgraph,
  createElement,
  render: (element) => render(element).unmount,
  async wait(ms) {
    for (let passed = 0; passed < ms; passed += 50) {
      await act(() => vi.advanceTimersByTimeAsync(50));
      await act(() => vi.dynamicImportSettled());
    }
  },
};

afterEach(() => {
  vi.useRealTimers();
});

describe.each(Object.entries(pins))('%s', (_path, visits) => {
  test('holds turns of every status, and records of every lasting kind', () => {
    const records = visits.flatMap((visit) => Object.entries(visit.records));
    const kindOf = (key) => /\]:(\w+):/.exec(key)[1];
    const statuses = records.filter(([key]) => kindOf(key) === 'turn').map(([, { data }]) => data.status);
    expect(new Set(statuses)).toEqual(new Set(Object.keys(turnwise.TURN_REASONS)));
    expect(records.map(([key]) => kindOf(key))).toEqual(
      expect.arrayContaining(['draft', 'attachment', 'call', 'seen', 'conversation', 'current', 'widget']),
    );
  });

  test.each(visits.map((visit) => [visit.backend, visit.name, visit]))(
    '%s records open as they did in the release: %s',
    async (_backend, _name, visit) => {
      vi.useFakeTimers({ now: visit.returnsAt });
      const shown = await reopen(kit, visit, visit.answers && replay(visit.answers));
      expect(shown).toMatchObject(visit.shown);
    },
  );
});
