'use client';

import { Chat, type Locale } from 'turnwise';
import { travila } from 'turnwise/travila';
import 'turnwise/styles.css';

export function SupportChat({ locale }: { locale: Locale }) {
  return <Chat backend={travila({ baseUrl: '/api/chat' })} locale={locale} />;
}
