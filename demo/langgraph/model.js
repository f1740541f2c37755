import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessageChunk } from '@langchain/core/messages';
import { ChatGenerationChunk } from '@langchain/core/outputs';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

const PACE_MS = Number(process.env.SCRIPT_PACE_MS ?? 40);
/** The words after which a slow line waits for the parent process, so that a test can act in mid-stream. */
const GATES = process.env.SCRIPT_GATED === 'true' ? ['10, ', '20, '] : [];

/** A chat model that says its one line word by word, through the same callbacks as a real one. */
export class ScriptedModel extends BaseChatModel {
  /** @param {{ text: string, call?: { name: string, args: object }, finish?: string, slowness?: number, hangs?: boolean }} line */
  constructor(line) {
    super({});
    this.line = line;
  }

  _llmType() {
    return 'script';
  }

  async *_streamResponseChunks(_messages, { signal }, run) {
    const { text, call, finish = call ? 'tool_calls' : 'stop', slowness = 1, hangs } = this.line;
    const id = randomUUID();
    const chunkOf = (fields) =>
      new ChatGenerationChunk({ text: fields.content, message: new AIMessageChunk({ id, ...fields }) });
    for (const content of text.match(/\S+\s*/g) ?? []) {
      await sleep(PACE_MS * slowness, undefined, { signal });
      const chunk = chunkOf({ content });
      yield chunk;
      await run?.handleLLMNewToken(content, undefined, undefined, undefined, undefined, { chunk });
      if (slowness > 1 && GATES.includes(content)) await once(process, 'message', { signal });
    }
    if (hangs) await sleep(2 ** 31 - 1, undefined, { signal });
    const calls = call
      ? [{ id: randomUUID(), index: 0, name: call.name, args: JSON.stringify(call.args) }]
      : [];
    yield chunkOf({ content: '', tool_call_chunks: calls, response_metadata: { finish_reason: finish } });
  }

  async _generate(messages, options, run) {
    let whole;
    for await (const chunk of this._streamResponseChunks(messages, options, run))
      whole = whole?.concat(chunk) ?? chunk;
    return { generations: [whole] };
  }
}
