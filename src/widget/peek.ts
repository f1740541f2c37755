import { prefixOf, scopeFor } from '../client/storage/scope.ts';
import { holdsSend, type Turn } from '../core/turn.ts';
import type { Settings } from './settings.ts';

/** Whether an earlier page left the widget open, or with a turn that is unread or unresolved. It only reads. */
export function hasUnfinishedBusiness(backendId: string, settings: Settings, name: string): boolean {
  const prefix = prefixOf(scopeFor(backendId, settings['user-id']));
  if (settings.storage === 'memory') return false;
  try {
    const area = settings.storage === 'tab' ? sessionStorage : localStorage;
    const turnAt = (key: string) => (JSON.parse(area.getItem(key)!) as { data: Turn }).data;
    return Object.keys(area).some(
      (key) =>
        key === `${prefix}widget:${name}` || (key.startsWith(`${prefix}turn:`) && holdsSend(turnAt(key))),
    );
  } catch (error) {
    // A damaged record is for the chat to judge. Blocked storage holds nothing.
    return !(error instanceof DOMException);
  }
}
