import { stopAll, type Stop } from '../platform.ts';
import type { Reader } from '../read/reader.ts';
import type { TurnStore } from '../storage/turn-store.ts';
import type { CallRecords } from './call-records.ts';
import type { AttendToCalls } from './runner.ts';

interface Needs {
  reader: Reader;
  turns: TurnStore;
  records: CallRecords;
  attendToCalls: AttendToCalls;
}

/** Wakes the runner whenever calls may have come: after each read, and after a response that listed some. */
export function watchCalls({ reader, turns, records, attendToCalls }: Needs): Stop {
  return stopAll([
    reader.onRead((key) => {
      records.dropDeliveredResults();
      void attendToCalls(key);
    }),
    turns.subscribe((now, before) => {
      for (const { conversationKey, round } of now.filter((turn) => !before.includes(turn))) {
        if (round && conversationKey !== undefined) void attendToCalls(conversationKey);
      }
    }),
  ]);
}
