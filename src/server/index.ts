export { anonymousVisitors, type AnonymousVisitorsOptions } from './http/anonymous-visitors.ts';
export { createChatHandler } from './travila/handler.ts';
export { nodeRequestOf, toNodeHandler } from './http/node.ts';
export type { Authenticate, ChatHandler, ChatHandlerOptions, ServerMessage } from './travila/options.ts';
export type { SendStore } from './http/send-store.ts';
