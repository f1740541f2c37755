import type { ChatClient } from '../../client/chat-client.ts';
import { createChatClient } from '../../client/create-chat-client.ts';
import { internalsOf } from '../../client/internals.ts';
import { scopeOf } from '../../client/options.ts';
import { loadBackendChunk, needsBackendChunk } from './backends.ts';
import type { ElementConfig } from '../config.ts';
import { reportProblem } from '../events.ts';
import { toProps } from './to-props.tsx';

/**
 * Signs out the user that `config` names, and tells whether that worked. It uses the client on screen if that is
 * still this user's, and otherwise makes one: the page may already have removed the element or named the next user.
 */
export async function resetUser(
  host: HTMLElement,
  config: ElementConfig,
  shown?: ChatClient,
): Promise<boolean> {
  try {
    if (needsBackendChunk(config)) await loadBackendChunk();
    const options = toProps(host, config);
    const client =
      shown && internalsOf(shown).storage.scopes.current === scopeOf(options)
        ? shown
        : createChatClient(options);
    // `reset()` needs a started client. Stopping it at once keeps a temporary one from polling.
    const stop = client.start();
    const resetting = client.reset();
    stop();
    await resetting;
    return true;
  } catch (error) {
    reportProblem(host, 'reset', error);
    return false;
  }
}
