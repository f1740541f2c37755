const PATHS = {
  idle: 'M6 6h8v8H6zM10 3.5V2H2v8h1.5',
  copied: 'm3 8.5 3.5 3.5L13 4.5',
  failed: 'm4 4 8 8m0-8-8 8',
  open: 'M2 2h12v12H2z',
  done: 'M2 2h12v12H2zm3 6.2 2.2 2.2L11 6',
};

/** Decoration, unless it has a label. */
export function Icon({ name, label }: { name: keyof typeof PATHS; label?: string }) {
  return (
    <svg
      className="turnwise-markdown-icon"
      viewBox="0 0 16 16"
      {...(label ? { role: 'img', 'aria-label': label } : { 'aria-hidden': true })}
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
