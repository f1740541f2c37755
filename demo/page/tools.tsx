import { defineTool } from 'turnwise';
import * as z from 'zod/mini';

/** Leaves a line in the console, where you can see that no reload or second tab repeats a call. */
function ran<Result>(name: string, result: Result): Result {
  console.info(`Tool ran: ${name}`);
  return result;
}

/** The tools that the agent can call in this browser. */
export const tools = {
  get_time_zone: defineTool({
    title: 'Read your time zone',
    description: "Gives the person's time zone.",
    parameters: z.object({}),
    execute: () => ran('get_time_zone', { timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone }),
  }),

  find_tables: defineTool({
    title: 'Find free tables',
    description: 'Lists the times at which a table is free tonight.',
    parameters: z.object({ guests: z.int() }),
    execute: () => ran('find_tables', { times: ['18:00', '19:30'] }),
  }),

  book_table: defineTool({
    title: 'Book the table',
    description: 'Books a table for tonight.',
    parameters: z.object({ guests: z.int(), time: z.string() }),
    needsApproval: true,
    execute: ({ time }) => ran('book_table', { booked: time }),
    render: ({ args }) => (
      <p className="tool-view">
        A table for <b>{args.guests}</b>, tonight at <b>{args.time}</b>
      </p>
    ),
  }),

  // It has no `execute`, so the person gives the result.
  ask_address: defineTool({
    title: 'Delivery address',
    description: 'Asks the person where to send a parcel.',
    parameters: z.object({}),
    render: ({ state, respond }) =>
      state === 'needs-answer' && (
        <form
          className="tool-form"
          onSubmit={(event) => {
            event.preventDefault();
            respond(Object.fromEntries(new FormData(event.currentTarget)));
          }}
        >
          <label>
            Street <input className="turnwise-line" name="street" required />
          </label>
          <label>
            City <input className="turnwise-line" name="city" required />
          </label>
          <button className="turnwise-button" data-primary="">
            Use this address
          </button>
        </form>
      ),
  }),
};
