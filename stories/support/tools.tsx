import { defineTool, type ToolState } from 'turnwise';
import type { ScriptedCall } from 'turnwise/testing';
import * as z from 'zod/mini';
import { until, type Action } from './actions.ts';

/** What a travel site might let its agent do in the browser. */
export const TOOLS = {
  read_calendar: defineTool({
    title: 'Read your calendar',
    description: 'Tells when the person is free on a day.',
    parameters: z.object({ day: z.string() }),
    execute: () => ({ free: 'all day' }),
  }),
  change_flight: defineTool({
    title: 'Change your flight',
    description: 'Moves a booking to another flight.',
    parameters: z.object({ booking: z.string(), flight: z.string(), cost: z.string() }),
    needsApproval: true,
    execute: ({ flight }) => ({ flight }),
  }),
  show_flight: defineTool({
    title: 'Your new flight',
    description: 'Shows a flight as a ticket.',
    parameters: z.object({ flight: z.string(), leaves: z.string() }),
    execute: () => ({}),
    render: ({ args }) => (
      <p className="story-ticket">
        <strong>{args.flight}</strong> leaves at {args.leaves}
      </p>
    ),
  }),
  choose_seat: defineTool({
    title: 'Your seat',
    description: 'Asks the person where they want to sit.',
    parameters: z.object({ flight: z.string() }),
    render: ({ state, respond }) =>
      state === 'needs-answer' && (
        <form className="story-form" action={(form) => respond({ seat: form.get('seat') })}>
          <fieldset>
            <legend>Where would you like to sit?</legend>
            {['Window', 'Aisle'].map((seat) => (
              <label key={seat}>
                <input type="radio" name="seat" value={seat} defaultChecked={seat === 'Window'} /> {seat}
              </label>
            ))}
          </fieldset>
          <button className="turnwise-button" data-primary="">
            Choose
          </button>
        </form>
      ),
  }),
};

export const CALLS = {
  calendar: { name: 'read_calendar', arguments: { day: 'Friday' } },
  change: { name: 'change_flight', arguments: { booking: 'K7Q2', flight: 'TW 204', cost: '€35' } },
  ticket: { name: 'show_flight', arguments: { flight: 'TW 204', leaves: '09:40' } },
  seat: { name: 'choose_seat', arguments: { flight: 'TW 204' } },
  refund: {
    name: 'refund_fare',
    arguments: { booking: 'K7Q2', amount: '€120' },
    by: 'server',
    needsApproval: true,
  },
} satisfies Record<string, ScriptedCall>;

/** Asserts the state of every tool card on screen. */
export const toolsAre =
  (...states: ToolState[]): Action =>
  (_, screen) => {
    const cards = () => [...screen.querySelectorAll<HTMLElement>('[data-tool-state]')];
    return until(
      'the tool cards',
      () =>
        cards()
          .map(({ dataset }) => dataset.toolState)
          .join(),
      states.join(),
    );
  };
