import { busyChecks } from './busy.ts';
import type { ConformanceDriver } from './driver.ts';
import { historyChecks } from './history.ts';
import { createProbe, type Probe } from './probe.ts';
import { runChecks } from './runs.ts';

export interface ConformanceCheck {
  name: string;
  /** Rejects with the rule that the backend broke. Each has its own conversation, so they can run together. */
  run: () => Promise<void>;
}

const CLEAN_UP_MS = 5_000;

/** Stops a run that the check left going. That failing says nothing about the check. */
async function cleanUp({ backend }: ConformanceDriver, key: string) {
  const call = { signal: AbortSignal.timeout(CLEAN_UP_MS) };
  const runId = backend.cancel && (await backend.readConversation(key, call)).activeRun?.id;
  if (runId !== undefined) await backend.cancel?.(key, runId, call);
}

async function runCheck(driver: ConformanceDriver, check: (probe: Probe) => Promise<void>) {
  const { timeoutMs = 20_000 } = driver;
  const over = new AbortController();
  let awaited = 'the backend to answer';
  let timer: ReturnType<typeof setTimeout> | undefined;
  let probe: Probe | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`Waited ${timeoutMs} ms for ${awaited}.`)), timeoutMs);
  });
  const work = async () =>
    check((probe = await createProbe(driver, over.signal, (what) => (awaited = what))));
  try {
    await Promise.race([work(), late]);
  } finally {
    clearTimeout(timer);
    over.abort();
    if (probe) await cleanUp(driver, probe.key).catch(() => {});
  }
}

/** The checks that apply to this backend, for any test runner or none. They create real conversations. */
export function conformanceChecks(driver: ConformanceDriver): ConformanceCheck[] {
  const all = { ...historyChecks(driver), ...runChecks(driver), ...busyChecks(driver) };
  return Object.entries(all).flatMap(([name, check]) =>
    check ? { name, run: () => runCheck(driver, check) } : [],
  );
}
