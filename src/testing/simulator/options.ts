import type { Clock } from './clock.ts';
import type { Question, RunScript } from './script.ts';
import type { Policy } from './wire.ts';

export interface SimulatorAuth {
  /** Accepted as `X-API-Key` together with `X-On-Behalf-Of`. */
  secretKey?: string | undefined;
  /** Accepted as `X-API-Key` together with a bearer token. */
  publishableKey?: string | undefined;
  /** Returns the user that a bearer token stands for, if it is valid. */
  verifyToken?: ((jwt: string) => string | undefined) | undefined;
}

export interface SimulatorOptions {
  /** Default: the global timers. */
  clock?: Clock | undefined;
  /** Scripts each run that has no script of its own. Default: a short reply that quotes the question. */
  agent?: ((question: Question) => RunScript) | undefined;
  /** The interrupt policy of new conversations. Default `reject`. */
  policy?: Policy | undefined;
  /** How long state still looks idle after a run is accepted. Default 0. */
  startDelayMs?: number | undefined;
  /** Whether the question is in the history during `startDelayMs`. Default true. */
  questionInGap?: boolean | undefined;
  /** The default length of one step of a run. Default 1,000. */
  runMs?: number | undefined;
  /** How long a synchronous operation waits before it answers "active". Default 60,000. */
  syncWaitMs?: number | undefined;
  /** Whether queued and ignored sends are answered with a run id. Default false. */
  queuedRunId?: boolean | undefined;
  /** Where `interrupted: true` shows. Default `message`. */
  interruptedMark?: 'message' | 'response' | 'none' | undefined;
  /** Stores an interrupted run's partial reply after the new question. Default false. */
  lateInterruptedReply?: boolean | undefined;
  /** Each conversation's first message sequence. Default 2^53 - 1. */
  firstSequence?: string | undefined;
  /** Requires credentials. Without it, `X-On-Behalf-Of` alone names the user. */
  auth?: SimulatorAuth | undefined;
  /** The profile ids that exist. Default none. */
  profiles?: readonly string[] | undefined;
  /** The ids of stored files that resolve. Default none. */
  files?: readonly string[] | undefined;
  /** How long a round waits for results and approvals before the run times out. Default five minutes. */
  toolTimeoutMs?: number | undefined;
}
