import { forwardRef, useId } from 'react';
import { LAUNCHER_PATH } from './launcher-shape.ts';
import type { Words } from '../internal/use-words.ts';

interface LauncherProps {
  words: Words;
  open: boolean;
  unread: number;
  onClick: () => void;
}

const MOST_COUNTED = 9;

export const Launcher = forwardRef<HTMLButtonElement, LauncherProps>(function Launcher(
  { words, open, unread, onClick },
  ref,
) {
  const badgeId = useId();
  const count = words('widget.unread', { count: unread });
  const shown = unread > MOST_COUNTED ? `${MOST_COUNTED}+` : unread;
  return (
    <>
      <button
        ref={ref}
        type="button"
        className="turnwise-launcher"
        part="launcher"
        hidden={open}
        aria-label={words('widget.open')}
        aria-haspopup="dialog"
        aria-describedby={unread > 0 && !open ? badgeId : undefined}
        onClick={onClick}
      >
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={LAUNCHER_PATH} />
        </svg>
      </button>
      {/* Beside the button, whose name stays the same and so must not seem to be this number. */}
      {unread > 0 && !open && (
        <span id={badgeId} className="turnwise-badge" part="badge" role="img" aria-label={count}>
          {shown}
        </span>
      )}
    </>
  );
});
