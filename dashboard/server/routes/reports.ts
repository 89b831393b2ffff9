// The figures of stored runs.
import * as z from 'zod';
import { earlierRun } from '../../../sim/reports/changes/earlier-run.js';
import { listRuns } from '../../../sim/store/runs.js';
import { filterFields, route, run, text, texts } from './route.js';

export const REPORTS = {
  reads: {
    plan: route(z.strictObject({ run }), (input, services) => services.run(input.run).manifest.plan),

    balance: route(z.strictObject({ run, ...filterFields }), async ({ run: reference, ...filter }, services) => {
      const stored = services.run(reference);
      const [balance, lengths] = await Promise.all([
        services.analyse('balanceOf', stored, filter),
        services.analyse('lengthsOf', stored, filter),
      ]);
      return { ...balance, lengths };
    }),

    endings: route(z.strictObject({ run, entrant: texts.pipe(z.array(text).min(1).max(5)) }), (input, services) =>
      services.analyse('endingsOf', services.run(input.run), input.entrant),
    ),

    earlier: route(z.strictObject({ run }), (input, services) => {
      const sound = listRuns(services.data).filter((each) => 'manifest' in each);
      return { run: earlierRun(services.run(input.run), sound)?.id ?? null };
    }),

    changes: route(z.strictObject({ before: text, after: text }), ({ before, after }, services) =>
      services.analyse('compareRuns', services.run(before), services.run(after)),
    ),
  },
  actions: {},
};
