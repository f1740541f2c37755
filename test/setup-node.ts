import { environmentManager } from '@tanstack/react-query';

// Query starts no timers without a window. These tests stand in for a browser, so they must run its real intervals.
environmentManager.setIsServer(() => false);
