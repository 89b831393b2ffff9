import type { VNode } from 'preact';
import { withCommas } from '../../../sim/base/numbers.js';
import { csvOf, numberInFull } from '../../../sim/files/csv.js';
import { counted } from '../../../sim/reports/format.js';
import type { QueryFile } from '../../../sim/reports/guarded-query.js';
import { post, useAction } from '../api.js';
import { href } from '../location.js';
import { Button } from '../parts/fields.js';
import { Notice } from '../parts/notice.js';
import { download, Table, useDownloadName } from '../parts/table.js';
import { valueText } from '../words.js';
import { plainCause } from './sql-editor.js';

export type Answered = Awaited<ReturnType<typeof post<'query'>>> & { readonly sql: string };

const ROWS = ['row', 'rows'] as const;

const textOf = (value: unknown): string => (typeof value === 'number' ? numberInFull(value) : valueText(value));

/** The address of the game in a cell, if it is known to be a game, and of which run. */
function replayOf({ gameColumns, runs }: Answered, row: readonly unknown[], column: number): string | undefined {
  const runColumn = gameColumns.find((each) => each.column === column)?.runColumn;
  const game = row[column];
  if (runColumn === undefined || typeof game !== 'number') return undefined;
  const run = runs.length === 1 ? runs[0] : runs.find((each) => runColumn !== null && each.run === row[runColumn]);
  return run && href('/replay', { run: run.run, game });
}

function shortfall({ rows, cutBy }: QueryFile): string | undefined {
  if (cutBy === null) return undefined;
  const limit = cutBy === 'rows' ? 'the most that a download can hold' : 'as more would make it too large';
  return `The file has only the first ${counted(rows, ROWS)}, ${limit}. Narrow the query, or take the rest with OFFSET ${rows}.`;
}

export function Answer({ answer }: { answer: Answered }): VNode {
  const { sql, runs, columns, rows, truncated, gameColumns, downloadRows } = answer;
  const name = `${useDownloadName('answer')}.csv`;
  const saving = useAction<string | undefined>();
  const save = (): unknown =>
    saving.run(async () => {
      const file = truncated
        ? await post('query-csv', { sql, runs: runs.map(({ run }) => run) })
        : { csv: csvOf([columns, ...rows]), rows: rows.length, cutBy: null };
      download(name, file.csv);
      return shortfall(file);
    });
  const cells = rows.map((row) =>
    row.map((value, column) => {
      const address = replayOf(answer, row, column);
      return address === undefined ? textOf(value) : <a href={address}>{textOf(value)}</a>;
    }),
  );
  const figures = columns.map((_, column) => rows.some((row) => typeof row[column] === 'number'));
  const unlinked = runs.length > 1 && gameColumns.some(({ runColumn }) => runColumn === null);
  return (
    <section class="card" data-chart="answer">
      <header>
        <span class="topic" role="status">
          {truncated && 'Only the first '}
          {counted(rows.length, ROWS)}
        </span>
        <Button
          text={saving.busy ? 'Fetching…' : '↓ CSV'}
          class="quiet"
          aria-label="Download answer as CSV"
          disabled={saving.busy}
          onClick={save}
        />
      </header>
      {truncated && <p class="hint">The download has every row, up to {withCommas(downloadRows)}.</p>}
      {unlinked && <p class="hint">To link a game to its replay, select “run” too, from the same table as “game”.</p>}
      <Notice kind="error">{saving.error && plainCause(saving.error)}</Notice>
      <Notice kind="warning">{saving.data}</Notice>
      <Table head={columns} rows={cells} figures={(column) => figures[column]} />
    </section>
  );
}
