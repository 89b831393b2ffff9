import { SEARCH_KINDS } from './search-kinds.js';
import type { ServedKind } from './served-kind.js';

/** By the name of its command. */
export const STUDY_KINDS: Readonly<Record<string, ServedKind>> = { ...SEARCH_KINDS };
