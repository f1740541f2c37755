import type { Decision } from '../../../core/backend.ts';
import type { PendingCall } from '../../../core/conversation.ts';
import type { Message, ToolCall } from '../../../core/message.ts';
import type { LangGraphOptions } from '../options.ts';
import * as schemas from '../schemas.ts';
import type { Task } from '../schemas.ts';

/** Something that the graph waits for. */
export interface Interrupt {
  call: PendingCall;
  /** Makes the command that answers it. A static breakpoint has none: a run without input continues past it. */
  commandFor?: (decision: Decision) => { resume: unknown };
}

/** How an interrupt is shown and answered, unless the host's options say otherwise. */
interface Defaults {
  description: Omit<PendingCall, 'id'>;
  answerFor: (decision: Decision) => unknown;
}

type Action = Pick<ToolCall, 'name' | 'arguments'>;

/** The actions of a human-in-the-loop request. Any other value has none. */
function actionsIn(value: unknown): Action[] {
  const request = schemas.reviewRequest.safeParse(value).data;
  const actions = request?.actionRequests ?? request?.action_requests ?? [];
  return actions.map((action) => ({ name: action.name, arguments: action.args ?? action.arguments }));
}

/** The server takes all of a request's decisions at once, so several actions are shown as one approval. */
function defaultsForActions(actions: Action[]): Defaults {
  const combined = { name: actions.map(({ name }) => name).join(', '), arguments: actions };
  return {
    description: { type: 'approval', ...(actions.length === 1 ? actions[0]! : combined) },
    answerFor({ approved, text }) {
      const decision = approved ? { type: 'approve' } : { type: 'reject', message: text || undefined };
      return { decisions: actions.map(() => decision) };
    },
  };
}

function defaultsFor(value: unknown, nodeName: string): Defaults {
  const actions = actionsIn(value);
  if (actions.length > 0) return defaultsForActions(actions);

  const answerFor = ({ approved, text }: Decision) => (approved ? (text ?? true) : false);
  if (!schemas.question.safeParse(value).success)
    return { description: { type: 'approval', name: nodeName, arguments: value }, answerFor };
  // A question needs no title, and the node's name would mean nothing to the person.
  const question = typeof value === 'string' ? { question: value } : value;
  return { description: { type: 'question', name: '', arguments: question }, answerFor };
}

const isSameAction = (a: Action, b: Action) =>
  a.name === b.name && JSON.stringify(a.arguments) === JSON.stringify(b.arguments);

/** What the graph waits for. `runMessages` are the messages that the waiting run wrote. */
export function readInterrupts(
  tasks: readonly Task[],
  runMessages: readonly Message[],
  { describeInterrupt, resumeWith }: LangGraphOptions,
): Interrupt[] {
  const unansweredCalls = runMessages
    .flatMap(({ parts }) => parts)
    .flatMap((part) => (part.type === 'tool-call' && !part.call.status ? part.call : []));

  /** The id of the tool call that an interrupt is about. Each call is given to one interrupt at most. */
  function takeCallId(action: Action): string | undefined {
    const index = unansweredCalls.findIndex((call) => isSameAction(call, action));
    return index < 0 ? undefined : unansweredCalls.splice(index, 1)[0]!.id;
  }

  // A task that was resumed and has finished still lists its interrupt.
  const openTasks = tasks.filter(({ result }) => !result);
  const interrupts = openTasks.flatMap((task) =>
    (task.interrupts ?? []).map(({ id, value }): Interrupt => {
      const defaults = defaultsFor(value, task.name);
      const description = describeInterrupt?.(value) ?? defaults.description;
      return {
        // With a tool call's id, the buttons show on that call's card.
        call: { ...description, id: takeCallId(description) ?? id ?? task.id },
        commandFor(decision) {
          const answer = resumeWith?.(decision, value) ?? defaults.answerFor(decision);
          // Keyed by id, since the server takes a bare `false` for no answer, and may give a bare value to another interrupt.
          return { resume: id ? { [id]: answer } : answer };
        },
      };
    }),
  );
  if (interrupts.length > 0 || !openTasks[0]) return interrupts;

  // Open tasks with no interrupt mean that the graph stopped at a static breakpoint.
  const name = openTasks.map((task) => task.name).join(', ');
  return [{ call: { id: openTasks[0].id, type: 'approval', name, arguments: {} } }];
}
