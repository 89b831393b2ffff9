import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../../sim/analysis/format.js';
import type { QueryAnswer } from '../../../sim/analysis/guarded-query.js';
import type { GameDescription } from '../../../sim/plan/description.js';
import { post, useAction, useData } from '../api.js';
import { changed, navigate } from '../location.js';
import { CsvButton, DataTable } from '../parts/data-table.js';
import { RunSelect, runChoice, Select } from '../parts/fields.js';
import { Loaded } from '../parts/notice.js';
import type { ViewProps } from '../view.js';

const SCORES = 'SELECT entrant, avg(score) AS score, count(*) AS games\nFROM seats\nGROUP BY ALL\nORDER BY score DESC';

const column = (name: string): string => `"${name.replaceAll('"', '""')}"`;

function examplesFor({ stats, measures, length, noun }: GameDescription): [title: string, sql: string][] {
  const each = (names: readonly string[], example: (name: string) => [string, string]): [string, string][] =>
    names.slice(0, 1).map(example);
  const categories = measures.filter(({ kind }) => kind === 'category').map(({ name }) => name);
  return [
    ['Each entrant’s score', SCORES],
    ['Score by seat', 'SELECT seat, avg(score) AS score\nFROM seats\nGROUP BY ALL\nORDER BY seat'],
    ...each(
      stats.map(({ key }) => key),
      (key) => [
        `Score by ${key}`,
        `SELECT entrants.${column(key)}, avg(seats.score) AS score\nFROM seats JOIN entrants USING (run, entrant)\nWHERE NOT against\nGROUP BY ALL\nORDER BY 1`,
      ],
    ),
    ...each(categories, (name) => [
      `Wins by ${name}`,
      `SELECT winner, ${column(name)}, count(*) AS games\nFROM games\nWHERE winner IS NOT NULL\nGROUP BY ALL\nORDER BY games DESC`,
    ]),
    ...each(length === undefined ? [] : [length], (name) => [
      `The longest ${noun[1]}`,
      `SELECT *\nFROM games\nORDER BY ${column(name)} DESC\nLIMIT 10`,
    ]),
  ];
}

export function SqlView({ query, runs, run }: ViewProps): VNode {
  const second = query.get('with') ?? '';
  const chosen = [run, second].filter(Boolean);
  const inAddress = query.get('sql') ?? SCORES;
  const [sql, setSql] = useState(inAddress);
  useEffect(() => setSql(inAddress), [inAddress]);
  const schema = useData('schema', { run: chosen });
  const plan = useData('plan', { run });
  const answer = useAction<QueryAnswer | undefined>();
  const stopper = useRef(new AbortController());
  useEffect(() => () => stopper.current.abort(), []);

  const ask = (text: string): void => {
    if (answer.busy) return;
    setSql(text);
    navigate(changed({ run, sql: text }), { replace: true });
    stopper.current = new AbortController();
    const { signal } = stopper.current;
    answer.run(() =>
      post('query', { sql: text, runs: chosen }, signal).catch((error) =>
        signal.aborted ? undefined : Promise.reject(error),
      ),
    );
  };

  return (
    <>
      <div class="controls">
        <RunSelect label="Run" runs={runs} value={run} onChange={(id) => navigate(changed({ run: id }))} />
        <Select
          label="Second run"
          value={second}
          choices={[['', 'None'], ...runs.map(runChoice)]}
          onChange={(id) => navigate(changed({ run, with: id }))}
        />
      </div>
      <div class="split schema-beside">
        <div class="stack">
          <section class="card stack">
            <h1>Ask your own question</h1>
            <textarea
              class="code"
              aria-label="Query"
              rows={7}
              spellcheck={false}
              value={sql}
              onInput={(event) => setSql(event.currentTarget.value)}
              onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && ask(sql)}
            />
            <div class="controls centred">
              <button type="button" class="primary" disabled={answer.busy} onClick={() => ask(sql)}>
                Run query
              </button>
              {answer.busy && (
                <button type="button" onClick={() => stopper.current.abort()}>
                  Stop
                </button>
              )}
              <span class="hint">One SELECT, in DuckDB’s dialect. Ctrl+Enter runs it.</span>
            </div>
          </section>
          <Loaded from={answer}>{(data) => data && <Answer {...data} />}</Loaded>
        </div>
        <aside class="card stack">
          <span class="topic">Examples</span>
          <div class="chips">
            {(plan.data === undefined ? [] : examplesFor(plan.data.description)).map(([title, text]) => (
              <button key={title} type="button" class="chip" onClick={() => ask(text)}>
                {title}
              </button>
            ))}
          </div>
          <span class="topic">Tables</span>
          <Loaded from={schema}>
            {(tables) =>
              tables.map(({ table, columns }, index) => (
                <details key={table} open={index < 2}>
                  <summary>{table}</summary>
                  <dl class="settings schema">
                    {columns.map(({ name, type }) => (
                      <div key={name}>
                        <dt>{name}</dt>
                        <dd>{type.toLowerCase()}</dd>
                      </div>
                    ))}
                  </dl>
                </details>
              ))
            }
          </Loaded>
        </aside>
      </div>
    </>
  );
}

function Answer({ truncated, ...grid }: QueryAnswer): VNode {
  return (
    <section class="card" data-chart="answer">
      <header>
        <span class="topic" role="status">
          {truncated && 'Only the first '}
          {counted(grid.rows.length, ['row', 'rows'])}
        </span>
        <CsvButton name="answer" grid={grid} />
      </header>
      <DataTable {...grid} />
    </section>
  );
}
