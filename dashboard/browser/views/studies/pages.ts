import type { StudyPage } from './kind.js';
import { SEARCH_PAGES } from './search-pages.js';

/** In the order of their tabs. */
export const STUDY_PAGES: readonly StudyPage[] = [...SEARCH_PAGES];
