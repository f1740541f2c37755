import { ThreadPrimitive, unstable_useThreadMessageIds } from '@assistant-ui/react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useLayoutEffect, useRef } from 'react';
import { defineAssistantUi, messageComponents } from './assistant-ui-parts.jsx';

const COMPONENTS = messageComponents('message');
const ROW_PX = 260;

function List() {
  const ids = unstable_useThreadMessageIds();
  const box = useRef(null);
  const virtualizer = useVirtualizer({
    count: ids.length,
    getScrollElement: () => box.current,
    getItemKey: useCallback((index) => ids[index], [ids]),
    estimateSize: () => ROW_PX,
    // Starting at the end saves drawing the first rows.
    initialOffset: () => ids.length * ROW_PX,
    anchorTo: 'end',
    followOnAppend: true,
    overscan: 4,
  });
  const items = virtualizer.getVirtualItems();
  const height = virtualizer.getTotalSize();
  useLayoutEffect(() => virtualizer.scrollToEnd(), [virtualizer]);
  return (
    <div className="scroller" ref={box}>
      <div style={{ paddingTop: items[0]?.start, paddingBottom: height - (items.at(-1)?.end ?? 0) }}>
        {items.map(({ key, index }) => (
          <div key={key} data-index={index} ref={virtualizer.measureElement}>
            <ThreadPrimitive.Unstable_MessageById messageId={key} components={COMPONENTS} />
          </div>
        ))}
      </div>
    </div>
  );
}

defineAssistantUi(<List />);
