import { guardedCsv, guardedQuery, schemaOf } from '../../../sim/reports/guarded-query.js';

export const SQL_TASKS = { schemaOf, guardedQuery, guardedCsv };
