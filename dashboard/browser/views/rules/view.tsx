import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../../../sim/analysis/format.js';
import { withCommas } from '../../../../sim/plan/numbers.js';
import { post, useData } from '../../api.js';
import { changed, href, navigate } from '../../location.js';
import { download } from '../../parts/data-table.js';
import { findListed, runChoice, Select, TextField } from '../../parts/fields.js';
import { useJob } from '../../parts/job-progress.js';
import { Loaded, Notice } from '../../parts/notice.js';
import type { ViewProps } from '../../view.js';
import { RunChanges } from '../compare/run-changes.js';
import { type Edits, RulesEditor } from './editor.js';

/** One seed for as long as the page is open, so that every trial can use the same "before" run. */
const SEED = Math.floor(Math.random() * 1e9);

export function RulesView(props: ViewProps): VNode {
  // Another starting point begins afresh.
  return <Trial key={`${props.query.get('run')} ${props.query.get('game')}`} {...props} />;
}

function Trial({ query, games, runs }: ViewProps): VNode {
  const run = query.get('run');
  const listed = run === null ? undefined : findListed(runs, run);
  const gameName = query.get('game') ?? games[0].name;
  const modes = games.find(({ name }) => name === gameName)?.modes ?? [];
  const mode = query.get('mode') ?? modes[0]?.name;
  const origin = run === null ? { game: gameName } : { run };

  const set = query.getAll('set');
  const edits: Edits = new Map(set.map((text) => [text.split('=')[0], text.slice(text.indexOf('=') + 1)]));
  const sheet = useData('rules', origin);
  const edited = useData('rules', set.length === 0 ? null : { ...origin, set });
  const current = set.length === 0 ? sheet : edited;
  const [typed, setCount] = useState<string>();
  const usual =
    listed === undefined ? modes.find(({ name }) => name === mode)?.defaultGames : listed.games || listed.plannedGames;
  const count = typed ?? (usual === undefined ? '' : withCommas(usual));
  const job = useJob(([before, after]) => navigate(changed({ before, after })));
  const [before, after] = [query.get('before'), query.get('after')];
  const results = useRef<HTMLDivElement>(null);
  useEffect(() => {
    results.current?.scrollIntoView({ block: 'start' });
  }, [after]);

  const edit = (next: Edits): void =>
    navigate(changed({ set: [...next].map((pair) => pair.join('=')) }), { replace: true });
  const startFrom = (choice: string): void => {
    const isGame = games.some(({ name }) => name === choice);
    navigate(href('/rules', isGame ? { game: choice } : { run: choice }));
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    job.start(() => post('trial', { ...origin, ...(run === null && { mode, seed: SEED }), games: count, set }));
  };

  return (
    <>
      <div class="controls">
        <Select
          label="Start from"
          value={listed?.run ?? run ?? gameName}
          choices={[
            ...games.map(({ name, title }) => [name, `${title}: the default rules and field`] as const),
            ...runs.map(runChoice),
          ]}
          onChange={startFrom}
        />
        {run === null && (
          <Select
            label="Mode"
            value={mode}
            choices={modes.map(({ name }) => name)}
            onChange={(name) => navigate(changed({ mode: name }))}
          />
        )}
      </div>
      {before !== null && after !== null && (
        <div ref={results} class="results">
          <RunChanges before={before} after={after} />
        </div>
      )}
      <Loaded from={sheet}>{(data) => <RulesEditor sheet={data} edits={edits} onEdit={edit} />}</Loaded>
      <form class="dock" onSubmit={submit} aria-label="Try the changes">
        <Notice kind="error">{edited.error}</Notice>
        {(edited.error === undefined || job.busy) && job.status}
        <div class="controls">
          <strong role="status">
            {set.length === 0 ? 'Edit a value to try it' : counted(set.length, ['edit', 'edits'])}
          </strong>
          <TextField label="Games" value={count} onChange={setCount} />
          <button type="submit" class="primary" disabled={set.length === 0 || job.busy || edited.error !== undefined}>
            Run before and after
          </button>
          <button
            type="button"
            disabled={current.busy || !current.data?.changes.length}
            onClick={() => current.data && download(`${current.data.game}-rules.yaml`, current.data.file)}
          >
            Download rules file
          </button>
          <button type="button" disabled={set.length === 0} onClick={() => edit(new Map())}>
            Undo
          </button>
        </div>
      </form>
    </>
  );
}
