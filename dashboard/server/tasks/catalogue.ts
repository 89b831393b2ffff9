import { carryOver } from '../saves/carry-over.js';
import { tryEdition } from '../saves/try-edition.js';

export const CATALOGUE_TASKS = { tryEdition, carryOver };
