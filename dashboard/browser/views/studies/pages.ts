import { COMPARE_PAGE } from './compare.js';
import type { StudyPage } from './kind.js';
import { SEARCH_PAGES } from './search-pages.js';

/** In the order of their tabs. */
export const STUDY_PAGES: readonly StudyPage[] = [COMPARE_PAGE, ...SEARCH_PAGES];
