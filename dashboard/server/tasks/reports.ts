import { balanceOf } from '../../../sim/reports/balance.js';
import { compareRuns } from '../../../sim/reports/compare-runs.js';
import { endingsOf, lengthsOf } from '../../../sim/reports/games-sql.js';

export const REPORT_TASKS = { balanceOf, lengthsOf, endingsOf, compareRuns };
