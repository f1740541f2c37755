import type { ReactNode } from 'react';
import { Icon } from '../../ui/icon.tsx';
import { useRemembered } from '../../hooks/internal/use-remembered.ts';

interface DisclosureProps {
  /** Unique within the conversation. The open state is kept under it, and so survives unmounting. */
  id: string;
  className: string;
  summary: ReactNode;
  children: ReactNode;
}

/** A `<details>` that starts closed, and renders its content only while it is open. */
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
