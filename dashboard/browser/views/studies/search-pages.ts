import type { StudyPage } from './kind.js';

export const SEARCH_PAGES: readonly StudyPage[] = [];
