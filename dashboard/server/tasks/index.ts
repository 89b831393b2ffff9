import type { FileCopies } from '../../../sim/files/file-copies.js';
import type { OpenPlugin } from '../../../sim/plugins/open.js';
import { balanceOf } from '../../../sim/reports/balance.js';
import { compareRuns } from '../../../sim/reports/compare-runs.js';
import { endingsOf, lengthsOf } from '../../../sim/reports/games-sql.js';
import { guardedCsv, guardedQuery, schemaOf } from '../../../sim/reports/guarded-query.js';
import { carryOver } from '../saves/carry-over.js';
import { tryEdition } from '../saves/try-edition.js';
import { EXACT_TASKS } from './exact.js';
import { FORM_TASKS } from './forms.js';
import { GAME_TASKS } from './games.js';
import { PLAYING_TASKS } from './playing.js';
import { STORED_TASKS } from './stored.js';
import { TRAINING_TASKS } from './training.js';

/** The work that is kept off the server's event loop. Arguments and results are plain data. */
export const TASKS = {
  schemaOf,
  guardedQuery,
  guardedCsv,
  balanceOf,
  lengthsOf,
  endingsOf,
  compareRuns,
  tryEdition,
  carryOver,
  ...EXACT_TASKS,
  ...FORM_TASKS,
  ...GAME_TASKS,
  ...PLAYING_TASKS,
  ...STORED_TASKS,
  ...TRAINING_TASKS,
};

export type Tasks = typeof TASKS;

export type Order =
  | {
      readonly task: keyof Tasks;
      readonly args: readonly unknown[];
      readonly megabytes: number | undefined;
      readonly plugins: readonly OpenPlugin[];
      readonly copies: FileCopies;
    }
  | 'stop';

export type Reply =
  | { readonly progress: number; readonly total: number | undefined }
  | { readonly result: unknown }
  | { readonly failure: string; readonly badInput: boolean };
