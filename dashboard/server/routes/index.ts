import { CATALOGUE } from './catalogue.js';
import { EXACT } from './exact.js';
import { FORMS } from './forms.js';
import { GAMES } from './games.js';
import { PLAYING } from './playing.js';
import { REPORTS } from './reports.js';
import { RULES } from './rules.js';
import { SQL } from './sql.js';
import { STORED } from './stored.js';
import { STUDIES } from './studies.js';
import { TRAINING } from './training.js';

/** `GET /api/NAME`, with its input in the query string. Pages take the types of their data from here. */
export const READS = {
  ...CATALOGUE.reads,
  ...EXACT.reads,
  ...FORMS.reads,
  ...GAMES.reads,
  ...PLAYING.reads,
  ...REPORTS.reads,
  ...RULES.reads,
  ...SQL.reads,
  ...STORED.reads,
  ...STUDIES.reads,
  ...TRAINING.reads,
};

/** `POST /api/NAME`, with its input as a JSON body. */
export const ACTIONS = {
  ...CATALOGUE.actions,
  ...EXACT.actions,
  ...FORMS.actions,
  ...GAMES.actions,
  ...PLAYING.actions,
  ...REPORTS.actions,
  ...RULES.actions,
  ...SQL.actions,
  ...STORED.actions,
  ...STUDIES.actions,
  ...TRAINING.actions,
};
