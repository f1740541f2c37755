/** Whether the device's only keyboard is on its screen. Hosts test in jsdom, which has no `matchMedia`. */
export const isTouchOnly = () => window.matchMedia?.('(hover: none) and (pointer: coarse)').matches === true;
