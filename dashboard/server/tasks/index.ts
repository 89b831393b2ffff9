import type { FileCopies } from '../../../sim/files/file-copies.js';
import type { OpenPlugin } from '../../../sim/plugins/open.js';
import { CATALOGUE_TASKS } from './catalogue.js';
import { EXACT_TASKS } from './exact.js';
import { FORM_TASKS } from './forms.js';
import { GAME_TASKS } from './games.js';
import { PLAYING_TASKS } from './playing.js';
import { REPORT_TASKS } from './reports.js';
import { SQL_TASKS } from './sql.js';
import { STORED_TASKS } from './stored.js';
import { TRAINING_TASKS } from './training.js';

/** The work that is kept off the server's event loop. Arguments and results are plain data. */
export const TASKS = {
  ...CATALOGUE_TASKS,
  ...EXACT_TASKS,
  ...FORM_TASKS,
  ...GAME_TASKS,
  ...PLAYING_TASKS,
  ...REPORT_TASKS,
  ...SQL_TASKS,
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
