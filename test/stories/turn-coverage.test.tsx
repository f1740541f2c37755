import { TURN_REASONS } from 'turnwise';
import { expect, test } from 'vitest';
import { CASES } from '../../stories/turns/cases.ts';
import * as stories from '../../stories/turns/one-by-one.stories.tsx';

const required = Object.entries(TURN_REASONS).flatMap(([status, reasons]) =>
  reasons.length > 0 ? reasons.map((reason) => `${status}/${reason}`) : [status],
);

test('every turn status and reason has a story of its own', () => {
  const claimed = Object.values(stories).map((story) => story.parameters?.turn);
  expect(required.filter((name) => !claimed.includes(name))).toEqual([]);
});

test('every turn status and reason is on the side-by-side page', () => {
  expect(required.filter((name) => !(name in CASES))).toEqual([]);
});
