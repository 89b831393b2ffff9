import { extname, resolve } from 'node:path';
import type { Command } from 'commander';
import { InputError, RunError, refuse, unlessStopped } from '../../base/errors.js';
import { parseGameNumber } from '../../base/numbers.js';
import { unknown } from '../../base/suggestions.js';
import { counted, listed } from '../../reports/format.js';
import type { StoredRun } from '../../store/runs.js';
import { type CommonFlags, dataFolder, once, repeatable, whole, withCommonFlags } from '../flags.js';
import { output } from '../output.js';
import { interruptibly, withCommands } from '../playing.js';

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description('the balance report of a stored run')
    .argument('[run]', 'an id, the start of one, or a name (default: the latest)');
  withCommonFlags(command, ['sim report', 'sim report short-cage --json']).action(report);
}

async function storedRun(flags: CommonFlags, reference: string | undefined): Promise<StoredRun> {
  return (await import('../../store/runs.js')).findRun(dataFolder(flags), reference);
}

async function report(reference: string | undefined, flags: CommonFlags): Promise<void> {
  const { reportOf, tallyRun } = await import('../../reports/report.js');
  const run = await storedRun(flags, reference);
  const { withAttention } = await import('../../reports/attention/attention.js');
  const result = withAttention(await withCommands(reportOf(run, tallyRun(run))));
  await output(flags, result, async () => (await import('../print/report.js')).printReport(result, run, flags));
}

export function addReplay(program: Command): void {
  const command = program
    .command('replay')
    .description('tell one stored game, blow by blow')
    .argument('[run]', 'an id, the start of one, or a name (default: the latest)')
    .requiredOption(
      '--game <n>',
      "the game's number, from 0",
      once('--game', (text) => parseGameNumber('--game', text)),
    )
    .option('--inner <k>', 'in a campaign, open the game that its story numbers [k]', whole('--inner', 0))
    .option('--seat <n>', 'in a game with secrets, tell only what this seat saw', whole('--seat', 0));
  withCommonFlags(command, [
    'sim replay --game 0',
    'sim replay short-cage --game 41',
    'sim replay --game 0 --inner 3',
  ]).action(replay);
}

type ReplayFlags = CommonFlags & { readonly game: number; readonly inner?: number; readonly seat?: number };

async function replay(reference: string | undefined, flags: ReplayFlags): Promise<void> {
  if (flags.inner !== undefined && flags.seat !== undefined) throw new InputError('give --inner or --seat, not both');
  const { openInnerGame, replayGame } = await import('../../runs/replay.js');
  const run = await storedRun(flags, reference);
  const { replayWithKeptPlugins } = await import('../../runs/kept-replay.js');
  const result = await (run.manifest.plan.versions.plugins ? replayWithKeptPlugins : replayGame)(
    run,
    flags.game,
    flags.seat,
  );
  const inner = flags.inner === undefined ? undefined : openInnerGame(result, flags.inner);
  await output(flags, inner ?? result, async () => {
    const { printInnerReplay, printReplay } = await import('../print/replay.js');
    return inner ? printInnerReplay(inner, run.manifest.plan) : printReplay(result, run.manifest.plan);
  });

  if (result.changes.length > 0) {
    console.error(`warning: this run's games may replay differently, since ${listed(result.changes)}`);
  }
  if (result.failure !== null) throw new RunError(`game ${flags.game} failed: ${result.failure}`);
  await warnOfExtent([run]);
  if (result.matchesStored === false) {
    const [{ column, stored, replayed }] = result.differences;
    const cause = `the game or a strategy has changed since balancelab ${run.manifest.product} made the run`;
    throw new RunError(
      `this is not the game that was stored (${column} was ${stored}, and is now ${replayed}): ${cause}`,
    );
  }
}

const ROWS_IN_A_TABLE = 100;

export function addQuery(program: Command): void {
  const limitHelp = `the most rows to print (default: ${ROWS_IN_A_TABLE}, or all with --json)`;
  const command = program
    .command('query')
    .description(
      'SQL over the tables games, seats, entrants, runs, series and counts; for campaigns, titles and reigns too',
    )
    .argument('<sql>', "a query in DuckDB's dialect")
    .option('--run <run>', 'a run to query; repeatable (default: the latest)', repeatable)
    .option('--limit <n>', limitHelp, whole('--limit', 1));
  withCommonFlags(command, [
    'sim query "SELECT entrant, avg(score) AS score FROM seats GROUP BY ALL ORDER BY score DESC"',
    'sim query "SELECT game, attacks FROM games ORDER BY attacks DESC LIMIT 3"',
    'sim query "DESCRIBE seats"',
  ]).action(query);
}

async function query(sql: string, flags: CommonFlags & { run?: string[]; limit?: number }): Promise<void> {
  if (sql.replaceAll(';', '').trim() === '') throw new InputError('the query is empty');
  const found: StoredRun[] = [];
  for (const reference of flags.run ?? [undefined]) found.push(await storedRun(flags, reference));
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

const FORMATS = ['csv', 'parquet', 'arrow', 'html'] as const;
const ROW_KINDS = ['games', 'seats', 'entrants', 'series', 'counts'] as const;

export function addExport(program: Command): void {
  const command = program
    .command('export')
    .description('write a run as a table, or as a report in one web page')
    .argument('[run]', 'an id, the start of one, or a name (default: the latest)')
    .requiredOption('--out <file>', 'the file to write: .csv, .parquet, .arrow or .html', once('--out'))
    .option(
      '--rows <kind>',
      'what a row of a table is: games (the default), seats, entrants, series or counts',
      once('--rows'),
    );
  withCommonFlags(command, [
    'sim export --out report.html',
    'sim export short-cage --out games.parquet',
    'sim export --rows seats --out seats.csv',
  ]).action(exportRun);
}

function oneOf<T extends string>(valid: readonly T[], given: string, flag: string, kind: string): T {
  if (!valid.includes(given as T)) refuse(flag, unknown(kind, given, valid));
  return given as T;
}

type ExportFlags = CommonFlags & { readonly out: string; readonly rows?: string };

async function exportRun(reference: string | undefined, flags: ExportFlags): Promise<void> {
  const { out } = flags;
  const format = oneOf(FORMATS, extname(out).slice(1).toLowerCase(), `--out ${out}`, 'extension');
  const kind = oneOf(ROW_KINDS, flags.rows ?? 'games', '--rows', 'kind');
  if (format === 'html' && flags.rows !== undefined) throw new InputError('--rows is for tables, not an .html report');
  const run = await storedRun(flags, reference);
  await warnOfExtent([run]);

  const { exportTable, exportText } = await import('../../store/export.js');
  // The page comes first: making it leaves nothing to clear up, and would not notice Ctrl-C.
  const page =
    format === 'html' ? await (await import('../../../dashboard/server/report-page.js')).reportPage(run) : '';
  const rows = await interruptibly(async (signal) => {
    if (format === 'html') return exportText(out, page).then(() => null);
    return unlessStopped(signal, exportTable(run, kind, format, out, signal));
  });
  if (rows === undefined) return console.error('Interrupted; nothing was written.');
  const what = rows === null ? 'the report' : counted(rows, ['row', 'rows']);
  const written = { run: run.id, file: resolve(out), format, rows };
  await output(flags, written, () => `Wrote ${what} of run ${run.id} to ${out}.`);
}

/** Warns of each run that is incomplete, or only a shard. */
async function warnOfExtent(runs: readonly StoredRun[]): Promise<void> {
  const { storedExtentWarnings } = await import('../../reports/extent.js');
  for (const warning of runs.flatMap(storedExtentWarnings)) console.error(`warning: ${warning}`);
}
