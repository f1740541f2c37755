import { Chat } from 'turnwise';
import 'turnwise/styles.css';
import { travila } from 'turnwise/travila';
import { render } from './peer.js';

let body;
let responses = [];

async function answer(url) {
  if (!url.endsWith('/conversation-state')) throw new Error(`The benchmark has no answer for ${url}.`);
  window.kit.reads += 1;
  return responses.pop() ?? new Response(body);
}

window.kit = {
  reads: 0,
  /** Makes the responses beforehand, as copying bytes into them is the network's work. */
  async prepare(size, count = 1) {
    body = await (await fetch(`/state?size=${size}`)).arrayBuffer();
    responses = Array.from({ length: count }, () => new Response(body));
  },
  open: () => render(<Chat backend={travila({ baseUrl: '/api', fetch: answer })} conversationKey="bench" />),
  /** The chat reads when the window gains focus, by the same path as a poll. */
  update: () => void window.dispatchEvent(new Event('focus')),
  async read(count) {
    const until = this.reads + count;
    while (this.reads < until) {
      this.update();
      await new Promise((resolve) => setTimeout(resolve));
    }
  },
  release: () => ([body, responses] = [undefined, []]),
};
