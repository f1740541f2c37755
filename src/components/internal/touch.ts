/** A device whose only keyboard is on its screen. jsdom, where hosts test, has no `matchMedia`. */
export const isTouchOnly = () => window.matchMedia?.('(hover: none) and (pointer: coarse)').matches === true;
