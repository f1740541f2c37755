import { afterAll, vi } from 'vitest';
import { startLangGraph } from '../../../demo/langgraph/start.js';

vi.setConfig({ testTimeout: 90_000, maxConcurrency: 10 });

/** One real server for the test file. */
export const server = await startLangGraph({ paceMs: 5 });
afterAll(server.kill);
