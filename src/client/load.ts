import { messageOf } from '../core/failure.ts';
import { CodedError } from './errors.ts';

/** Awaits a dynamic import. If that fails, the error blames neither the tool nor the server. */
export function load<Module>(importing: Promise<Module>): Promise<Module> {
  return importing.catch((error: unknown) => {
    throw new CodedError(
      'load-failed',
      'unreachable',
      `A script of the chat failed to load: ${messageOf(error)}`,
    );
  });
}
