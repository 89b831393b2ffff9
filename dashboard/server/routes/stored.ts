// What the data folder holds.
import * as z from 'zod';
import { listChecks, readCheck } from '../../../sim/check/history.js';
import { summariseRuns } from '../../../sim/runs/run-list.js';
import { studyIds } from '../../../sim/store/documents.js';
import { readStudy } from '../../../sim/studies/study.js';
import { nothing, route, text } from './route.js';

export const STORED = {
  reads: {
    runs: route(nothing, (_, { data }) => summariseRuns(data)),

    checks: route(nothing, (_, { data }) => listChecks(data)),

    check: route(z.strictObject({ check: text.optional() }), ({ check }, { data }) => readCheck(data, check)),

    studies: route(z.strictObject({ kind: text.optional() }), ({ kind }, services) =>
      services.analyse('listStudies', services.data, studyIds(services.data, kind)),
    ),

    study: route(z.strictObject({ study: text }), ({ study }, { data }) => readStudy(data, study)),
  },
  actions: {},
};
