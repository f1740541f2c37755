const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5Z';

const PATHS = {
  send: 'M8 13V3M3.5 7.5 8 3l4.5 4.5',
  check: 'm3 8.5 3.25 3.25L13 5',
  clock: `${RING}M8 4.75V8l2.25 1.5`,
  search: 'M7 2.25a4.75 4.75 0 1 0 0 9.5 4.75 4.75 0 0 0 0-9.5ZM10.5 10.5l3.25 3.25',
  question: `${RING}M6.2 6.3a1.85 1.85 0 1 1 2.7 1.6c-.6.3-.9.6-.9 1.2M8 11.4v.01`,
  alert: 'M8 2.25 14.5 13.5h-13L8 2.25ZM8 6.5v3M8 11.5v.01',
  cut: 'M2.5 4h11M2.5 8h11M2.5 12h4M9.5 12v.01M12.5 12v.01',
  stop: `${RING}M6.25 6.25h3.5v3.5h-3.5Z`,
  unplugged: 'M2 6a9 9 0 0 1 12 0M4.5 9a5.3 5.3 0 0 1 7 0M8 12.25v.01M2.5 2.5l11 11',
};

export type IconName = keyof typeof PATHS;

/** Always beside words, so it is hidden from screen readers. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg
      className="turnwise-icon"
      viewBox="0 0 16 16"
      width="16"
      height="16"
      fill="none"
      stroke="currentColor"
      strokeWidth="1.5"
      strokeLinecap="round"
      strokeLinejoin="round"
      aria-hidden="true"
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
