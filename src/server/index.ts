export { anonymousVisitors, type AnonymousVisitorsOptions } from './http/anonymous-visitors.ts';
export { nodeRequestOf, toNodeHandler } from './http/node.ts';
export type { SendStore } from './http/send-store.ts';
export type { Authenticate, ChatHandler } from './http/types.ts';
export { createChatHandler } from './travila/handler.ts';
export type { ChatHandlerOptions, ServerMessage } from './travila/options.ts';
