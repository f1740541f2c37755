import { useEffect, useLayoutEffect } from 'react';

/** React 18 warns of a layout effect in a server render. */
export const useLayoutEffectInBrowser = typeof document === 'undefined' ? useEffect : useLayoutEffect;
