import type { VNode } from 'preact';
import { counted } from '../../../../sim/analysis/format.js';
import { usePlayForm } from '../../parts/play-form.js';
import type { ViewProps } from '../../view.js';

export function RunForm({
  games,
  busy,
  onPlay,
}: Pick<ViewProps, 'games'> & { busy: boolean; onPlay(request: object): void }): VNode {
  const { mode, request, cast, rules, seats, field, typed } = usePlayForm(games);
  const submit = (event: Event): void => {
    event.preventDefault();
    onPlay({ ...request, ...typed('name', 'precision') });
  };
  return (
    <form class="card stack" onSubmit={submit} aria-label="New run">
      <h2>New run</h2>
      {cast}
      <div class="pair">
        {field('games', 'Games', counted(mode.defaultGames, mode.noun))}
        {field('precision', 'Or a precision', 'such as 0.5%')}
        {field('name', 'Name', 'optional')}
        {field('seed', 'Seed', 'a fresh one')}
        {rules}
        {seats}
      </div>
      <button type="submit" class="primary" disabled={busy}>
        Start run
      </button>
    </form>
  );
}
