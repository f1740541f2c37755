import { Chat } from 'turnwise';
import 'turnwise/styles.css';
import { travila } from 'turnwise/travila';
import { render } from './peer.js';

window.kit = {
  /** Sets the length of the history that the service behind the handler holds. */
  prepare: async (size) => void (await fetch(`/grow?size=${size}`)),
  open: () => render(<Chat backend={travila({ baseUrl: '/api' })} conversationKey="bench" />),
  /** The chat reads when the window gains focus, by the same path as a poll. */
  update: () => void window.dispatchEvent(new Event('focus')),
  release() {},
};
