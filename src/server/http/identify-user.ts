import { HttpError, setUpFault, type LogError } from './answer.ts';
import type { Authenticate } from './types.ts';

/** Half of a surrogate pair, which cannot be encoded for a header. */
const LONE_SURROGATE = /\p{Surrogate}/u;

/** Wraps the host's `authenticate`. A fault that signing in cannot mend is thrown as a set-up fault. */
export function createIdentifyUser(authenticate: Authenticate | undefined, logError: LogError) {
  return async (...args: Parameters<Authenticate>): Promise<string | undefined> => {
    try {
      if (!authenticate)
        throw setUpFault('The chat handler needs `authenticate`, such as anonymousVisitors.');
      const user = await authenticate(...args);
      if (!user) return undefined;
      if (typeof user !== 'string' || LONE_SURROGATE.test(user))
        throw setUpFault('`authenticate` must give the user’s id as well-formed text.');
      return user;
    } catch (error) {
      const [, { operation }] = args;
      // Signing out must succeed even then, since the chat makes no other call until it has.
      if (error instanceof HttpError && operation !== 'end-session') throw error;
      // Login libraries throw for an expired token, and a 401 makes the chat renew it.
      logError(error);
      return undefined;
    }
  };
}
