import type { ServedKind } from './served-kind.js';

export const SEARCH_KINDS: Readonly<Record<string, ServedKind>> = {};
