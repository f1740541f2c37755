// Vitest's browser mode brings its own DOM matchers.
import { cleanup } from '@testing-library/react';
import { afterEach } from 'vitest';

afterEach(cleanup);
