import { BEST_PAGE } from './best.js';
import type { StudyPage } from './kind.js';
import { TUNE_PAGE } from './tune.js';

export const SEARCH_PAGES: readonly StudyPage[] = [TUNE_PAGE, BEST_PAGE];
