import type { Backend, Message, RunStatus, TextDelta } from 'turnwise';

export interface StreamingBackend extends Backend {
  /** Streams more of the reply. */
  write(text: string): void;
  /** Closes the stream, and any later one once it has replayed the text. The run goes on. */
  hangUp(): void;
  /** Ends the run, with this reply in the history. */
  store(text: string, finishReason?: Message['finishReason']): void;
  /** How many times a stream has been opened. */
  joins(): number;
}

const runId = 'run';
const messageId = 'reply';

/** A server with one run, which moves only when it is told to. The simulator does not stream. */
export function createStreamingBackend(): StreamingBackend {
  let messages: Message[] = [];
  let status: RunStatus | undefined;
  let written = '';
  let hungUp = false;
  let joins = 0;
  let stream: { onText: (delta: TextDelta) => void; close: () => void } | undefined;

  function add(text: string, fields: Pick<Message, 'id' | 'role' | 'turnId' | 'finishReason'>) {
    const sequence = String(messages.length + 1);
    messages = [...messages, { ...fields, sequence, runId, parts: [{ type: 'text', text }] }];
  }

  function end(outcome: RunStatus) {
    status = outcome;
    stream?.close();
  }

  return {
    id: 'streaming',
    createConversation: async () => ({ key: 'trip' }),
    async send(_key, { text, turnId }) {
      add(text, { id: 'question', role: 'user', turnId });
      status = 'running';
      return { runId, status };
    },
    readConversation: async () =>
      status === 'running' ? { messages, activeRun: { id: runId } } : { messages, lastRunStatus: status },
    readRun: async () => ({ runId, status }),
    cancel: async () => end('cancelled'),
    streamRun: (_key, _runId, { onText, signal }) =>
      new Promise((resolve) => {
        joins++;
        stream = { onText, close: resolve };
        signal.addEventListener('abort', () => resolve());
        if (written) onText({ messageId, text: written });
        if (hungUp) resolve();
      }),

    write(text) {
      written += text;
      stream?.onText({ messageId, text });
    },
    hangUp() {
      hungUp = true;
      stream?.close();
    },
    store(text, finishReason = 'stop') {
      add(text, { id: messageId, role: 'assistant', finishReason });
      end('completed');
    },
    joins: () => joins,
  };
}
