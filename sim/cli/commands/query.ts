import type { Command } from 'commander';
import { InputError } from '../../engine/errors.js';
import { warnOfExtent } from '../extent-warning.js';
import { type CommonFlags, dataFolder, repeatable, whole, withCommonFlags } from '../flags.js';

interface QueryFlags extends CommonFlags {
  readonly run?: string[];
  readonly limit?: number;
}

const ROWS_IN_A_TABLE = 100;

export function addQuery(program: Command): void {
  const command = program
    .command('query')
    .description('SQL over the tables games, seats, entrants and runs; for campaigns, titles and reigns too')
    .argument('<sql>', "a query in DuckDB's dialect")
    .option('--run <run>', 'a run to query; repeatable (default: the latest)', repeatable)
    .option(
      '--limit <n>',
      `the most rows to print (default: ${ROWS_IN_A_TABLE}, or all with --json)`,
      whole('--limit', 1),
    );
  withCommonFlags(command, [
    'sim query "SELECT entrant, avg(score) AS score FROM seats GROUP BY ALL ORDER BY score DESC"',
    'sim query "SELECT game, attacks FROM games ORDER BY attacks DESC LIMIT 3"',
    'sim query "DESCRIBE seats"',
  ]).action(query);
}

async function query(sql: string, flags: QueryFlags): Promise<void> {
  if (sql.replaceAll(';', '').trim() === '') throw new InputError('the query is empty');
  const { findRun } = await import('../../store/runs.js');
  const found = (flags.run ?? [undefined]).map((reference) => findRun(dataFolder(flags), reference));
  const runs = found.filter((run, index) => found.findIndex(({ id }) => id === run.id) === index);
  await warnOfExtent(runs);

  const { withDatabase } = await import('../../store/database.js');
  const { printRowsAsJson, printRowsAsTable } = await import('../print/rows.js');
  await withDatabase(runs, async (database) => {
    const answer = await database.query(sql);
    if (flags.json) await printRowsAsJson(answer, flags.limit ?? Infinity);
    else await printRowsAsTable(answer, flags.limit ?? ROWS_IN_A_TABLE);
  });
}
