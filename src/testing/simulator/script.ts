import type { JsonObject, RunEnding, WirePart, WireToolResult } from './wire.ts';

/** What the agent is asked. */
export interface Question {
  /** The text parts, joined by line breaks. */
  text: string;
  /** The parts the agent can see: skipped files are left out. */
  parts: WirePart[];
  conversationKey: string;
  /** The names of the declared client tools. */
  tools: string[];
}

export interface ScriptedCall {
  name: string;
  arguments?: JsonObject | undefined;
  /** Who runs the tool. Default `client`. */
  by?: 'client' | 'server' | undefined;
  /** A server tool's result. Anything but an object is stored as `{ result }`. */
  result?: unknown;
  /** Holds the call until `decide` answers it. */
  needsApproval?: boolean | undefined;
}

export interface ScriptedRound {
  /** What the assistant says along with its calls. */
  text?: string | undefined;
  /** Time before the calls are made. Default `runMs`. */
  durationMs?: number | undefined;
  calls: readonly ScriptedCall[];
}

/** What one run does. */
export interface RunScript {
  /** How long state still looks idle after this run is accepted. Default: the simulator's. */
  startDelayMs?: number | undefined;
  /** Length of the last step, after any rounds. Default `runMs`; `Infinity` never ends. */
  durationMs?: number | undefined;
  /** Tool rounds before the reply. */
  rounds?: readonly ScriptedRound[] | undefined;
  /** The reply's text, or `null` for none. By default only a completed run has one. */
  reply?: string | null | ((results: WireToolResult[]) => string) | undefined;
  /** A reasoning part ahead of the text. */
  reasoning?: string | undefined;
  /** Wire parts after the text. They stand in for the default text. */
  parts?: readonly WirePart[] | undefined;
  /** Default `stop`. */
  finishReason?: string | undefined;
  /** Stored if the run is interrupted or cancelled after it started. */
  partial?: string | undefined;
  /** How the run ends. Default `completed`. */
  status?: RunEnding | undefined;
  /** The `error` of the synchronous response. */
  error?: string | undefined;
  /** Replaces the status in the synchronous response of the ended run; `null` omits the key. */
  syncStatus?: string | null | undefined;
}

export function defaultReply(question: string): string {
  return `I am a scripted agent. You said: “${question}”`;
}
