import { run } from './run.js';

const SCHEDULES = process.env.SCHEDULES || '100000';
const passed = run('npx --no -- vitest run --project unit test/schedules/schedules.test.ts', { SCHEDULES });
process.exitCode = passed ? 0 : 1;
