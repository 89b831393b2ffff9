import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { unlessStopped } from '../../../sim/base/errors.js';
import { numberInFull } from '../../../sim/files/csv.js';
import { counted } from '../../../sim/reports/format.js';
import type { QueryAnswer } from '../../../sim/reports/guarded-query.js';
import { post, useAction, useData, type ViewProps } from '../api.js';
import { changed, navigate, setParam } from '../location.js';
import { Button, Select } from '../parts/fields.js';
import { Loaded } from '../parts/notice.js';
import { runChoices } from '../parts/run-menu.js';
import { CsvButton, DataTable } from '../parts/table.js';
import { valueText } from '../words.js';
import { examplesFor, SCORES } from './sql-examples.js';

export function SqlView({ query, runs, run }: ViewProps): VNode {
  const second = query.get('with') ?? '';
  const chosen = [run, second].filter(Boolean);
  const choices = runChoices(runs);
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
    answer.run(() => unlessStopped(signal, post('query', { sql: text, runs: chosen }, signal)));
  };

  return (
    <>
      <div class="controls">
        <Select label="Second run" value={second} none="None" choices={choices} onChange={setParam('with', { run })} />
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
              <Button text="Run query" class="primary" disabled={answer.busy} onClick={() => ask(sql)} />
              {answer.busy && <Button text="Stop" onClick={() => stopper.current.abort()} />}
              <span class="hint">One SELECT, in DuckDB’s dialect. Ctrl+Enter runs it.</span>
            </div>
          </section>
          <Loaded from={answer}>{(data) => data && <Answer {...data} />}</Loaded>
        </div>
        <aside class="card stack">
          <span class="topic">Examples</span>
          <div class="chips">
            {(plan.data === undefined ? [] : examplesFor(plan.data.description)).map(([title, text]) => (
              <Button key={title} text={title} class="chip" onClick={() => ask(text)} />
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

const cell = (value: unknown): string => (typeof value === 'number' ? numberInFull(value) : valueText(value));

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
      <DataTable {...grid} textOf={cell} />
    </section>
  );
}
