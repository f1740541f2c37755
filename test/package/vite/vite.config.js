import react from '@vitejs/plugin-react';
import { toNodeHandler } from 'turnwise/server';
import { chat } from './chat-handler.ts';

const api = {
  name: 'api',
  configurePreviewServer: ({ middlewares }) => void middlewares.use('/api/chat', toNodeHandler(chat)),
};

export default { plugins: [react(), api] };
