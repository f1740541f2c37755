import { messageOf } from '../core/failure.ts';
import type { WidgetEvents } from './types.ts';

export function emit<Type extends keyof WidgetEvents>(
  host: HTMLElement,
  type: Type,
  detail: WidgetEvents[Type],
) {
  host.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}

/** The element never throws into the page. It logs the error and fires `turnwise-error`. */
export function reportProblem(
  host: HTMLElement,
  kind: WidgetEvents['turnwise-error']['kind'],
  error: unknown,
) {
  const message = messageOf(error);
  console.error(`<turnwise-chat>: ${message}`);
  emit(host, 'turnwise-error', { kind, message });
}
