export { anonymousVisitors, type AnonymousVisitorsOptions } from './anonymous-visitors.ts';
export { createChatHandler } from './handler.ts';
export { nodeRequestOf, toNodeHandler } from './node.ts';
export type { Authenticate, ChatHandler, ChatHandlerOptions, ServerMessage } from './options.ts';
export type { SendStore } from './send-store.ts';
