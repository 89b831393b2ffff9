import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { counted } from '../../../../sim/reports/format.js';
import { BLANK_SETUP, type Setup } from '../../../setup.js';
import { post, useData, type ViewProps } from '../../api.js';
import { useDraft, useKept } from '../../drafts.js';
import { JobForm, OtherFault } from '../../forms/faults.js';
import { Entry } from '../../forms/inputs.js';
import { CastFields, filledIn, GameFields, SeatsField, useCast, useChosenGame } from '../../forms/setup.js';
import { changed, navigate } from '../../location.js';
import { Button, UndoAndRedo } from '../../parts/fields.js';
import { type JobStarter, useJob } from '../../parts/jobs.js';
import { Notice } from '../../parts/notice.js';
import { RunList } from './list.js';

export function RunsView(props: ViewProps): VNode {
  const { games, runs, damaged } = props;
  const [first, job] = [useJob('first run'), useJob('run')];
  const [game] = useChosenGame(games);
  return (
    <>
      {runs.length === 0 && (
        <section class="card welcome">
          <h1>Is the game balanced?</h1>
          <p class="muted">There are no runs yet. Play the usual field, and see what most needs your attention.</p>
          <Button
            text={`Make a first run of ${game.title}`}
            class="primary"
            disabled={first.busy}
            onClick={() => first.start(() => post('play', { game: game.name }))}
          />
          {first.status}
        </section>
      )}
      <RunForm {...props} job={job} />
      {runs.length + damaged.length > 0 && <RunList runs={runs} games={games} damaged={damaged} />}
    </>
  );
}

const FOLDED = [
  'entrants',
  'against',
  'opposition',
  'strategies',
  'variant',
  'set',
  'precision',
  'seed',
  'stepLimit',
] as const;

function RunForm({ games, query, job }: ViewProps & { job: JobStarter }): VNode {
  const [game, chooseGame] = useChosenGame(games);
  const draft = useDraft<Setup>(`run of ${game.name}`, BLANK_SETUP);
  const setup = draft.value;
  const cast = useCast(game, setup);

  // An address may name a run or a study to start from. That is one step, which Undo takes back.
  const [run, study] = [query.get('repeat'), query.get('study')];
  const filled = useData('setup', (run ?? study) === null ? null : { run, study });
  useEffect(() => {
    if (filled.data === undefined || filled.busy) return;
    if (filled.data.game !== game.name) return chooseGame(filled.data.game);
    draft.set(filled.data.setup);
    navigate(changed({ repeat: undefined, study: undefined }), { replace: true });
    scrollTo(0, 0);
  }, [filled.data, filled.busy, game.name]);

  const { games: count, precision, seed, name } = setup;
  const request = { ...cast.request, ...filledIn({ games: count, precision, seed, name }) };
  const entry = (key: 'games' | 'precision' | 'seed' | 'name' | 'stepLimit', label: string, hint: string): VNode => (
    <Entry
      of={key}
      label={label}
      hint={hint}
      value={setup[key]}
      onChange={(text) => draft.set({ ...setup, [key]: text }, key)}
    />
  );
  // Whatever would be sent stays in sight.
  const saysMore = FOLDED.some((key) => JSON.stringify(setup[key]) !== JSON.stringify(BLANK_SETUP[key]));
  const [opened, setOpened] = useKept('run form opened', false);
  useEffect(() => {
    if (saysMore) setOpened(true);
  }, [saysMore]);
  const inFull = opened || saysMore;
  const parts = { cast, setup, onChange: draft.set };
  return (
    <JobForm
      label="New run"
      job={job}
      request={request}
      lines={cast.lines}
      error={cast.error}
      send={() => post('play', request)}
    >
      <header>
        <h2>New run</h2>
        <UndoAndRedo draft={draft} />
        <Button
          text="Clear"
          disabled={JSON.stringify(setup) === JSON.stringify(BLANK_SETUP)}
          onClick={() => draft.set(BLANK_SETUP)}
        />
      </header>
      <Notice kind="error">{filled.error}</Notice>
      <div class="controls top-aligned">
        <GameFields {...parts} games={games} onGame={chooseGame} />
        <SeatsField {...parts} />
        {entry('games', 'Games', counted(cast.mode.defaultGames, cast.mode.noun))}
        {entry('name', 'Name', 'optional')}
      </div>
      <p class="hint">{game.modes.length > 1 ? cast.mode.description : game.description}</p>
      {inFull && (
        <>
          <CastFields {...parts} />
          <div class="controls top-aligned part">
            {entry('precision', 'In place of games, a precision', 'such as 0.5%')}
            {entry('seed', 'Seed', 'a fresh one')}
            {entry('stepLimit', 'Step limit', "the game's")}
          </div>
        </>
      )}
      <OtherFault />
      <div class="controls">
        <Button type="submit" text="Start run" class="primary" disabled={job.busy || filled.busy || cast.isUnsettled} />
        {!saysMore && (
          <Button
            text={inFull ? 'Hide the choices' : 'Choose entrants and rules'}
            aria-expanded={inFull}
            onClick={() => setOpened(!opened)}
          />
        )}
      </div>
    </JobForm>
  );
}
