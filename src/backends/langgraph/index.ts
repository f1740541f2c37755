export { langgraph } from './langgraph.ts';
export type { LangGraphOptions } from './options.ts';
