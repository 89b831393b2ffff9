import { COMPARE_PAGE } from './compare.js';
import type { StudyPage } from './kind.js';
import { ROBUST_PAGE } from './robust.js';
import { SEARCH_PAGES } from './search-pages.js';
import { SWEEP_PAGE } from './sweep.js';

/** In the order of their tabs. */
export const STUDY_PAGES: readonly StudyPage[] = [COMPARE_PAGE, SWEEP_PAGE, ROBUST_PAGE, ...SEARCH_PAGES];
