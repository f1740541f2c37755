import type { ReactNode } from 'react';
import { Icon } from '../../ui/icon.tsx';
import { useRemembered } from './view-memory.ts';

interface DisclosureProps {
  /** Names it within its conversation, so that it stays open when it is drawn again. */
  id: string;
  className: string;
  summary: ReactNode;
  children: ReactNode;
}

/** Collapsed at first. Its content costs nothing until it is opened. */
export function Disclosure({ id, className, summary, children }: DisclosureProps) {
  const [open, setOpen] = useRemembered(`open:${id}`, false);
  return (
    <details className={className} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="turnwise-summary">
        {summary}
        <Icon name="chevron" />
      </summary>
      {open && children}
    </details>
  );
}
