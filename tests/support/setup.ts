import fc from 'fast-check';
import { afterAll } from 'vitest';
import { cleanUp, prepare } from './per-file.js';
import './use-source-hooks.js';

fc.configureGlobal({ seed: 20011225 });
prepare();
afterAll(cleanUp);
