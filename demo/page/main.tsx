import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import 'turnwise/styles.css';
import { App } from './app.tsx';
import './demo.css';

createRoot(document.getElementById('app')!).render(
  <StrictMode>
    {/* For the panel alone: the kit needs no provider. */}
    <QueryClientProvider client={new QueryClient()}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
