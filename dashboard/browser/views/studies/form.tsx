import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { findListed, runChoice, Select } from '../../parts/fields.js';
import { usePlayForm } from '../../parts/play-form.js';
import type { ViewProps } from '../../view.js';
import type { StudyPage } from './kind.js';

interface StudyFormProps extends Pick<ViewProps, 'games' | 'runs' | 'run'> {
  readonly page: StudyPage;
  readonly busy: boolean;
  onStart(request: object): void;
}

export function StudyForm({ page, games, runs, run: opened, busy, onStart }: StudyFormProps): VNode {
  const play = usePlayForm(games);
  const [reference, setReference] = useState(opened);
  const [form, setForm] = useState(page.blank);
  const run = reference === '' ? undefined : findListed(runs, reference);
  const game = games.find(({ name }) => name === run?.game) ?? play.game;
  const mode = game.modes.find(({ name }) => name === run?.mode) ?? play.mode;

  const submit = (event: Event): void => {
    event.preventDefault();
    const source = run === undefined ? { play: play.request } : { run: run.run, play: play.typed('games', 'seed') };
    onStart({ kind: page.kind, ...source, options: page.optionsOf(form) });
  };

  return (
    <form class="card stack" onSubmit={submit} aria-label="New study">
      <h2>New study</h2>
      {runs.length > 0 && (
        <Select
          label="Start from"
          value={run?.run ?? ''}
          choices={[['', 'A game'], ...runs.map(runChoice)]}
          onChange={setReference}
        />
      )}
      {run === undefined ? play.cast : <p class="hint">The entrants, rules and seed are the run's.</p>}
      <page.Fields
        form={form}
        game={game}
        mode={mode}
        update={(changes) => setForm((old) => ({ ...old, ...changes }))}
      />
      <div class="pair">
        {play.field('games', page.games.label, page.games.hint ?? 'the default')}
        {play.field('seed', 'Seed', run === undefined ? 'a fresh one' : String(run.seed))}
        {run === undefined && play.rules}
        {run === undefined && play.seats}
      </div>
      <button type="submit" class="primary" disabled={busy}>
        Start study
      </button>
    </form>
  );
}
