// Queries of a designer's own.
import * as z from 'zod';
import type { StoredRun } from '../../../sim/store/runs.js';
import type { Services } from '../services.js';
import { route, text, texts } from './route.js';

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
    query: route(z.strictObject({ sql: z.string(), runs: z.array(text).optional() }), ({ sql, runs }, services, gone) =>
      services.query(distinctRuns(services, runs), sql, gone),
    ),
  },
};
