import { Backend, CallOptions, Decision } from './shared-backend.js';
import { HeadersOption } from './shared-http.js';
import { TravilaAssumptions } from './shared-assumptions.js';
interface TravilaOptions {
  baseUrl?: string;
  mode?: 'async' | 'sync';
  apiKey?: string;
  getToken?: (request: { refresh: boolean }) => string | Promise<string>;
  onBehalfOf?: string;
  headers?: HeadersOption;
  profileId?: string;
  model?: string;
  systemPrompt?: string;
  cancel?: Backend['cancel'];
  approvals?: {
    list: (
      key: string,
      runId: string,
      options: CallOptions,
    ) => Promise<
      readonly {
        id: string;
        name: string;
        arguments?: unknown;
      }[]
    >;
    decide: (key: string, decision: Decision, options: CallOptions) => Promise<unknown>;
  };
  maxResponseBytes?: number;
  fetch?: typeof fetch;
  assumptions?: Partial<TravilaAssumptions>;
}
export type { TravilaOptions };
