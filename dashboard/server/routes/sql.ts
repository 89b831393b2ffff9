// Queries of a designer's own.
import * as z from 'zod';
import type { StoredRun } from '../../../sim/store/runs.js';
import { LIMITS } from '../limits.js';
import type { Services } from '../services.js';
import { route, text, texts } from './route.js';

/** The most that a download holds. Writing it out takes time, so it has three times as long as a query. */
const DOWNLOAD = { rows: 250_000, characters: 40_000_000, patience: 3 };

const asking = z.strictObject({ sql: z.string(), runs: z.array(text).optional() });

function distinctRuns(services: Services, references: readonly string[] = []): StoredRun[] {
  const found = references.length === 0 ? [services.run(undefined)] : references.map((each) => services.run(each));
  return [...new Map(found.map((each) => [each.id, each])).values()];
}

export const SQL = {
  reads: {
    schema: route(z.strictObject({ run: texts.optional() }), (input, services) =>
      services.analyse('schemaOf', distinctRuns(services, input.run)),
    ),
  },
  actions: {
    query: route(asking, async ({ sql, runs: references }, services, gone) => {
      const runs = distinctRuns(services, references);
      const answer = await services.query('guardedQuery', { runs, sql }, LIMITS.query, gone);
      return { ...answer, runs: runs.map(({ id, games }) => ({ run: id, games })), downloadRows: DOWNLOAD.rows };
    }),

    'query-csv': route(asking, ({ sql, runs }, services, gone) =>
      services.query('guardedCsv', { runs: distinctRuns(services, runs), sql }, DOWNLOAD, gone),
    ),
  },
};
