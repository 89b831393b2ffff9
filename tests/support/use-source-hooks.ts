// A set-up file is run again for each test file, but what it imports is run once.
import { register } from 'node:module';

register('./source-hooks.mjs', import.meta.url);
