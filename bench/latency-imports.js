// Loaded through Vite, which reads the TypeScript source.
export { createChatClient } from 'turnwise';
export { createSimulator } from 'turnwise/testing';
export { travila } from 'turnwise/travila';
