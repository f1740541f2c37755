import { useCallback, useMemo } from 'react';
import type { Tool, ToolView } from '../../client/tools/tool.ts';
import type { WidgetTool } from '../types.ts';

function HostNode({ render, view }: { render: NonNullable<WidgetTool['render']>; view: ToolView }) {
  // eslint-disable-next-line react-hooks/exhaustive-deps -- A new node would lose what has been typed into the old one.
  const node = useMemo(() => render(view), [view.toolCallId, view.state, JSON.stringify(view.result)]);
  const attach = useCallback((box: HTMLElement | null) => box?.replaceChildren(node ?? ''), [node]);
  return node ? <div ref={attach} /> : null;
}

/** Adapts tools whose `render` returns a DOM node, as on a page without React, to tools that return React nodes. */
export function withNodeRenderers(tools: Record<string, WidgetTool> = {}): Record<string, Tool> {
  return Object.fromEntries(
    Object.entries(tools).map(([name, { render, ...tool }]): [string, Tool] => [
      name,
      { ...tool, render: render && ((view) => <HostNode render={render} view={view} />) },
    ]),
  );
}
