import { ThreadPrimitive } from '@assistant-ui/react';
import { defineAssistantUi, messageComponents } from './assistant-ui-parts.jsx';

defineAssistantUi(
  <ThreadPrimitive.Viewport className="scroller">
    <ThreadPrimitive.Messages components={messageComponents('message skippable')} />
  </ThreadPrimitive.Viewport>,
);
