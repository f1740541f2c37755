import type { LogError } from './answer.ts';
import type { Authenticate } from './types.ts';

/** Half of a surrogate pair, which cannot be encoded for a header. */
const LONE_SURROGATE = /\p{Surrogate}/u;

/** Wraps the host's `authenticate`. If that is missing, throws or returns an unusable id, the user is unknown. */
export function createIdentifyUser(authenticate: Authenticate | undefined, logError: LogError) {
  return async (...args: Parameters<Authenticate>): Promise<string | undefined> => {
    try {
      if (!authenticate)
        throw new Error('createChatHandler needs `authenticate`, such as anonymousVisitors.');
      const user = await authenticate(...args);
      if (!user) return undefined;
      if (typeof user !== 'string' || LONE_SURROGATE.test(user))
        throw new Error('`authenticate` must give the user’s id as well-formed text.');
      return user;
    } catch (error) {
      logError(error);
      return undefined;
    }
  };
}
