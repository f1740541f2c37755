import { PendingCall, Decision, Backend } from './turnwise.js';
import { HeadersOption } from './shared-http.js';
interface LangGraphOptions {
  baseUrl: string;
  assistantId: string;
  headers?: HeadersOption;
  threadMetadata?: Record<string, unknown>;
  describeInterrupt?: (value: unknown) =>
    | (Pick<PendingCall, 'name' | 'arguments'> & {
        type: 'approval' | 'question';
      })
    | undefined;
  resumeWith?: (decision: Pick<Decision, 'approved' | 'text'>, value: unknown) => unknown;
  maxResponseBytes?: number;
  fetch?: typeof fetch;
}
declare function langgraph(options: LangGraphOptions): Backend;
export { langgraph };
export type { LangGraphOptions };
