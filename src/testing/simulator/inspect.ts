import type { Approval, ConversationSnapshot } from './records.ts';
import type { Thread, World } from './world.ts';

export function inspectThread(world: World, thread: Thread): ConversationSnapshot {
  const { key, policy, messages, active, queue, lastRunStatus = null } = thread;
  const snapshot: ConversationSnapshot = {
    key,
    policy,
    messages,
    activeRun: active
      ? { runId: active.id, sendId: active.submission.record.id, phase: active.submission.record.outcome }
      : null,
    queue: queue.map(({ record }) => record),
    lastRunStatus,
    sends: world.sends.filter((send) => send.conversationKey === key),
  };
  // A deep copy that also drops undefined fields.
  return JSON.parse(JSON.stringify(snapshot)) as ConversationSnapshot;
}

export function listApprovals({ active }: Thread): Approval[] {
  if (!active) return [];
  return active.calls
    .filter((call) => call.state === 'approval')
    .map(({ wire }) => ({
      toolCallId: wire.id,
      runId: active.id,
      name: wire.name,
      arguments: wire.argumentsJson ?? {},
    }));
}
