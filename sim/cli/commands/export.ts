import { extname, resolve } from 'node:path';
import type { Command } from 'commander';
import { counted } from '../../analysis/format.js';
import { InputError } from '../../engine/errors.js';
import { unknown } from '../../plan/suggest.js';
import { warnOfExtent } from '../extent-warning.js';
import { type CommonFlags, dataFolder, once, withCommonFlags } from '../flags.js';
import { interruptibly } from '../interrupt.js';
import { output } from '../output.js';

const FORMATS = ['csv', 'parquet', 'arrow', 'html'] as const;
const ROW_KINDS = ['games', 'seats', 'entrants'] as const;

interface ExportFlags extends CommonFlags {
  readonly out: string;
  readonly rows?: string;
}

export function addExport(program: Command): void {
  const command = program
    .command('export')
    .description('write a run as a table, or as a report in one web page')
    .argument('[run]', 'an id, the start of one, or a name (default: the latest)')
    .requiredOption('--out <file>', 'the file to write: .csv, .parquet, .arrow or .html', once('--out'))
    .option('--rows <kind>', 'what a row of a table is: games (the default), seats or entrants', once('--rows'));
  withCommonFlags(command, [
    'sim export --out report.html',
    'sim export short-cage --out games.parquet',
    'sim export --rows seats --out seats.csv',
  ]).action(exportRun);
}

function oneOf<T extends string>(valid: readonly T[], given: string, flag: string, kind: string): T {
  if (!valid.includes(given as T)) throw new InputError(`${flag}: ${unknown(kind, given, valid)}`);
  return given as T;
}

async function exportRun(reference: string | undefined, flags: ExportFlags): Promise<void> {
  const { out } = flags;
  const format = oneOf(FORMATS, extname(out).slice(1).toLowerCase(), `--out ${out}`, 'extension');
  const kind = oneOf(ROW_KINDS, flags.rows ?? 'games', '--rows', 'kind');
  if (format === 'html' && flags.rows !== undefined) throw new InputError('--rows is for tables, not an .html report');
  const { findRun } = await import('../../store/runs.js');
  const run = findRun(dataFolder(flags), reference);
  await warnOfExtent([run]);

  const { exportTable, exportText } = await import('../../store/export.js');
  // The page comes first: making it leaves nothing to clear up, and would not notice Ctrl-C.
  const page =
    format === 'html' ? await (await import('../../../dashboard/server/report-page.js')).reportPage(run) : '';
  const rows = await interruptibly(async (signal) => {
    if (format === 'html') return exportText(out, page).then(() => null);
    return exportTable(run, kind, format, out, signal).catch((error: unknown): undefined => {
      if (!signal.aborted) throw error;
    });
  });
  if (rows === undefined) return console.error('Interrupted; nothing was written.');
  const what = rows === null ? 'the report' : counted(rows, ['row', 'rows']);
  await output(
    flags,
    { run: run.id, file: resolve(out), format, rows },
    () => `Wrote ${what} of run ${run.id} to ${out}.`,
  );
}
