import { copiedKeyOf, prefixOf, scopesFor, type BackendIds } from '../client/storage/scope.ts';
import { holdsSend, type Turn } from '../core/turn.ts';
import type { Settings } from './settings.ts';

function hasBusinessIn(area: Storage, scope: string, widgetName: string): boolean {
  const prefix = prefixOf(scope);
  if (area.getItem(`${prefix}widget:${widgetName}`) !== null) return true;
  return Object.keys(area)
    .filter((key) => key.startsWith(`${prefix}turn:`))
    .some((key) => holdsSend((JSON.parse(area.getItem(key)!) as { data: Turn }).data));
}

/** Whether an earlier page left the widget open, or with a turn that is unread or unresolved. It only reads. */
export function hasUnfinishedBusiness(
  backendIds: BackendIds,
  settings: Settings,
  widgetName: string,
): boolean {
  if (settings.storage === 'memory') return false;
  const { current, former } = scopesFor(backendIds, settings['user-id']);
  try {
    const area = settings.storage === 'tab' ? sessionStorage : localStorage;
    const notYetCopied = former.filter((scope) => area.getItem(copiedKeyOf(current, scope)) === null);
    return [current, ...notYetCopied].some((scope) => hasBusinessIn(area, scope, widgetName));
  } catch (error) {
    // Blocked storage throws a `DOMException`, and holds nothing. A damaged record is left for the chat to judge.
    return !(error instanceof DOMException);
  }
}
