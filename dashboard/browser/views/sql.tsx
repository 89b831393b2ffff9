import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf, unlessStopped } from '../../../sim/base/errors.js';
import { listed } from '../../../sim/reports/format.js';
import { post, type SoundRun, useData, type ViewProps } from '../api.js';
import { type Draft, useDraft } from '../drafts.js';
import { changed, navigate, setParam } from '../location.js';
import { Button, UndoAndRedo } from '../parts/fields.js';
import { Loaded, MayBeStale } from '../parts/notice.js';
import { findListed, RunSelect, runNames } from '../parts/run-menu.js';
import { DownloadsOf } from '../parts/table.js';
import { Answer, type Answered } from './sql-answer.js';
import { Editor, type Fault } from './sql-editor.js';
import { examplesFor, SCORES } from './sql-examples.js';

/** A much longer address would be refused on a reload. */
const LONGEST_IN_ADDRESS = 8000;

/** It outlasts the view, so that Back from a replay finds the rows as they were. */
let lastAnswer: Answered | undefined;

function putInAddress(sql: string | undefined): void {
  const fits = `${new URLSearchParams({ sql: sql ?? '' })}`.length <= LONGEST_IN_ADDRESS;
  const address = changed({ sql: fits ? sql : undefined });
  if (address !== location.pathname + location.search) navigate(address, { replace: true });
}

/** The query being written. One in the address becomes a step of it, and leaves the address once it is edited. */
function useQuery(inAddress: string | null): Draft<string> {
  const draft = useDraft('sql', SCORES);
  useLayoutEffect(() => {
    if (inAddress !== null) draft.set(inAddress);
  }, [inAddress]);
  const editing =
    <Args extends unknown[]>(edit: (...args: Args) => void) =>
    (...args: Args): void => {
      putInAddress(undefined);
      edit(...args);
    };
  const { value, set, undo, redo } = draft;
  return { value, set: editing(set), undo: undo && editing(undo), redo: redo && editing(redo) };
}

function whyStale(answer: Answered, sql: string, chosen: string[], runs: readonly SoundRun[]): string | undefined {
  const ids = new Set(chosen.map((each) => findListed(runs, each)?.run ?? each));
  const again = 'Run the query again.';
  if (ids.size !== answer.runs.length || answer.runs.some(({ run }) => !ids.has(run))) {
    const names = answer.runs.map(({ run }) => runNames(runs).get(run) ?? run);
    return `These rows are from ${listed(names)}. ${again}`;
  }
  if (sql.trim() !== answer.sql.trim()) return 'These rows answer an earlier query.';
  const grown = answer.runs.some(({ run, games }) => (findListed(runs, run)?.games ?? 0) > games);
  return grown ? `More has been played since. ${again}` : undefined;
}

export function SqlView({ query, runs, run }: ViewProps): VNode {
  const second = query.get('with') ?? '';
  const chosen = [run, second].filter(Boolean);
  const draft = useQuery(query.get('sql'));
  const schema = useData('schema', { run: chosen });
  const plan = useData('plan', { run });
  const [answer, setAnswer] = useState(lastAnswer);
  const [fault, setFault] = useState<Fault>();
  const [busy, setBusy] = useState(false);
  const stopper = useRef(new AbortController());
  useEffect(() => () => stopper.current.abort(), []);
  useEffect(() => setFault(undefined), [run, second]);

  const ask = async (sql: string): Promise<void> => {
    if (busy) return;
    draft.set(sql);
    putInAddress(sql);
    stopper.current = new AbortController();
    const { signal } = stopper.current;
    setFault(undefined);
    setBusy(true);
    try {
      const found = await unlessStopped(signal, post('query', { sql, runs: chosen }, signal));
      if (found !== undefined) lastAnswer = { ...found, sql };
      setAnswer(lastAnswer);
    } catch (error) {
      setFault({ sql, message: messageOf(error) });
    }
    setBusy(false);
  };

  return (
    <>
      {(runs.length > 1 || second !== '') && (
        <div class="controls">
          <RunSelect label="Second run" runs={runs} value={second} none="None" onChange={setParam('with', { run })} />
        </div>
      )}
      <div class="split schema-beside">
        <div class="stack">
          <section class="card stack">
            <h1>Ask your own question</h1>
            <Editor sql={draft.value} fault={fault} onChange={draft.set} onRun={() => ask(draft.value)} />
            <div class="controls centred">
              <Button text="Run query" class="primary" disabled={busy} onClick={() => ask(draft.value)} />
              {busy && <Button text="Stop" onClick={() => stopper.current.abort()} />}
              <UndoAndRedo draft={draft} />
              <span class="hint">One SELECT, in DuckDB’s dialect. Ctrl+Enter runs it.</span>
            </div>
          </section>
          {busy && <p class="waiting">Working…</p>}
          {!busy && answer && (
            <MayBeStale why={whyStale(answer, draft.value, chosen, runs)}>
              <DownloadsOf.Provider
                value={answer.runs.map(({ run: id }) => findListed(runs, id)?.name ?? id).join(' ')}
              >
                <Answer answer={answer} />
              </DownloadsOf.Provider>
            </MayBeStale>
          )}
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
