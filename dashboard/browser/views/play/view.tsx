// A game of the run's rules with the designer in a seat. The address is its whole state.
import type { VNode } from 'preact';
import type { Plan } from '../../../../sim/plan/plan.js';
import { caveatOf, titleOf } from '../../../../sim/reports/format.js';
import type { Preparation } from '../../../../sim/runs/play/preparation.js';
import { type Data, post, useData, type ViewProps } from '../../api.js';
import { href, type Params } from '../../location.js';
import { Button } from '../../parts/fields.js';
import { useJob } from '../../parts/jobs.js';
import { Headline, Loaded, Notice } from '../../parts/notice.js';
import { Game } from './game.js';
import { HintPicker, type Offer, Seating } from './seating.js';

const KEYS = ['seed', 'game', 'seat', 'sides', 'plays', 'hint', 'choices', 'failure'];

export function PlayView({ query, run, games }: ViewProps): VNode {
  const plan = useData('plan', { run });
  const asked = { run, ...Object.fromEntries(KEYS.map((key) => [key, query.getAll(key)])) };
  return (
    <Loaded from={plan}>
      {(data) => !plan.busy && <Sitting key={run} run={run} plan={data} games={games} asked={asked} />}
    </Loaded>
  );
}

interface SittingProps extends Pick<ViewProps, 'run' | 'games'> {
  readonly plan: Plan;
  readonly asked: Params;
}

function Sitting({ run, plan, games, asked }: SittingProps): VNode {
  const position = useData('position', asked);
  const { data, error, busy } = position;
  const mode = games.find(({ name }) => name === plan.game)?.modes.find(({ name }) => name === plan.mode);
  const { title, secrets } = plan.description;
  const body = ({ lineUp, played, awaits }: Data<'position'>): VNode => {
    const offer: Offer = { plan, mode, lineUp };
    return (
      <>
        <Seating {...offer} />
        {awaits && (
          <Preparing run={run} asked={asked} work={awaits} isForHints={played !== null} onDone={position.reload} />
        )}
        {played && <Game plan={plan} lineUp={lineUp} played={played} busy={busy} hints={<HintPicker {...offer} />} />}
      </>
    );
  };
  return (
    <>
      <Headline topic="Play it" title={titleOf(title, plan.mode)}>
        <p>
          Take a seat under this run's rules.{secrets && ' You see only what that seat may know.'} The address holds the
          whole game, so you can bookmark or share it.
        </p>
      </Headline>
      {error === undefined ? (
        data === undefined ? (
          <p class="waiting">Working…</p>
        ) : (
          body(data)
        )
      ) : (
        <>
          <Notice kind="error">{error}</Notice>
          <div class="controls">
            <Button text="Go back" onClick={() => history.back()} />
            <Button text="Try again" onClick={position.reload} />
            <a class="button" href={href('/play', { run })}>
              Start afresh
            </a>
          </div>
        </>
      )}
      <p class="hint">{caveatOf(plan.description)}</p>
    </>
  );
}

const WORK = {
  training: ['The learned player has not been trained on these rules yet', 'Train it'],
  solving: ['Perfect play has not been worked out for this matchup yet', 'Work it out'],
} as const;

interface PreparingProps extends Pick<SittingProps, 'run' | 'asked'> {
  readonly work: Preparation;
  readonly isForHints: boolean;
  onDone(): void;
}

function Preparing({ run, asked, work, isForHints, onDone }: PreparingProps): VNode {
  const job = useJob(`play ${run}`, onDone);
  const [absence, action] = WORK[work];
  const input = Object.fromEntries(
    Object.entries(asked).flatMap(([key, value]) => {
      const values = [value].flat().filter(Boolean);
      return values.length === 0 ? [] : [[key, key === 'plays' ? values : values[0]]];
    }),
  );
  return (
    <section class="card">
      <h2>
        {absence}, so {isForHints ? 'there are no hints from it' : 'it cannot take its seat'}.
      </h2>
      <p class="muted">This is done once, and may take a few minutes. Runs with that strategy use the result too.</p>
      <div class="controls">
        <Button
          text={job.busy ? 'Working…' : action}
          class="primary"
          disabled={job.busy}
          onClick={() => job.start(() => post('prepare-players', input))}
        />
      </div>
      {job.status}
    </section>
  );
}
