import { createRoot } from 'react-dom/client';
import { Chat } from 'turnwise';
import { en } from 'turnwise/locales/en';
import { travila } from 'turnwise/travila';
import 'turnwise/styles.css';
import 'turnwise/widget';

const backend = travila({ baseUrl: '/api/chat' });
createRoot(document.getElementById('root')!).render(<Chat backend={backend} locale={en} />);

// Declarations that did not resolve would make these `any`, and so accept them.
// @ts-expect-error There is no such theme.
export const wrongProp = () => <Chat backend={backend} theme="loud" />;
// @ts-expect-error It takes a string.
export const wrongCommand = () => document.querySelector('turnwise-chat')!.prefill(1);
