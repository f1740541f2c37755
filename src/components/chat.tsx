import type { CSSProperties } from 'react';
import { ChatProvider, type ChatSource } from '../hooks/chat-provider.tsx';
import { ActivityLine } from './activity-line.tsx';
import { ChatRoot, type ChatAppearance } from './chat-root.tsx';
import { Composer } from './composer.tsx';
import { ContactBanner } from './contact-banner.tsx';
import { Transcript } from './transcript.tsx';

export type ChatProps = ChatSource &
  ChatAppearance & {
    /** Added to the root element's classes. */
    className?: string;
    /** The root element's style, which can set `--turnwise-*` variables. */
    style?: CSSProperties;
  };

/** A whole chat that fills its container. It is composed of public parts alone. */
export function Chat({ locale, strings, theme, className, style, ...source }: ChatProps) {
  return (
    <ChatProvider {...source}>
      <ChatRoot {...{ locale, strings, theme, className, style }}>
        <ContactBanner />
        <Transcript />
        <ActivityLine />
        <Composer />
      </ChatRoot>
    </ChatProvider>
  );
}
