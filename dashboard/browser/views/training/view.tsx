import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import {
  capitalised,
  caveatOf,
  describeChange,
  listed,
  rulesInWords,
  titleOf,
} from '../../../../sim/reports/format.js';
import { practiceInWords } from '../../../../sim/training/headings.js';
import type { Regime } from '../../../../sim/training/kept.js';
import type { Training } from '../../../../sim/training/result.js';
import { type Data, post, useAction, useData, type ViewProps } from '../../api.js';
import { changed, navigate } from '../../location.js';
import { Button, Tabs } from '../../parts/fields.js';
import { useJob } from '../../parts/jobs.js';
import { Headline, Loaded, Notice } from '../../parts/notice.js';
import { download, useDownloadName } from '../../parts/table.js';
import { dateAndTime } from '../../words.js';
import { TrainingFigures } from './figures.js';
import { TrainingForm } from './form.js';
import { isSame, paramsOf, regimeIn, regimeTitle } from './regime.js';

type Learnable = Extract<Data<'training'>, { fault: null }>;

const TOPIC = 'Learned play';

/** Keyed, so that one run's player is never shown under another's name. */
export const TrainingView = ({ run, query }: ViewProps): VNode => <OfRun key={run} run={run} query={query} />;

function OfRun({ run, query }: Pick<ViewProps, 'run' | 'query'>): VNode {
  const loading = useData('training', { run });
  const job = useJob(`training ${run}`, ({ address }) => {
    loading.reload();
    navigate(address ?? changed({}), { replace: true });
    scrollTo(0, 0);
  });
  const asked = regimeIn(query);
  // The tray's link may ask for a player that was finished after this page was opened.
  const isAwaited =
    asked !== undefined && loading.data?.fault === null && !loading.data.trainings.some((each) => isSame(each, asked));
  useEffect(() => {
    if (isAwaited) loading.reload();
  }, [isAwaited, asked?.effort, asked?.unaided]);

  const page = (found: Learnable): VNode => {
    const { trainings, isAidable, usual } = found;
    const shown = trainings.find((each) => asked !== undefined && isSame(each, asked)) ?? trainings.at(0);
    const train = (regime: Regime): void => job.start(() => post('train', { run, ...regime }));
    return (
      <>
        {shown === undefined ? <Invitation usual={usual} /> : <Result run={run} found={found} training={shown} />}
        <TrainingForm trained={trainings} shown={shown} isAidable={isAidable} job={job} onTrain={train} />
        {shown && <footer>{caveatOf(shown.description)} The thresholds behind these sentences are ours.</footer>}
      </>
    );
  };
  return (
    <Loaded from={loading}>
      {(found) => (found.fault === null ? page(found) : <Unlearnable why={found.fault} />)}
    </Loaded>
  );
}

function Unlearnable({ why }: { why: string }): VNode {
  return (
    <>
      <Headline topic={TOPIC} title="This run cannot be learned.">
        <p>{capitalised(why)}.</p>
      </Headline>
      <div>
        <a class="button" href="/">
          Make another run
        </a>
      </div>
    </>
  );
}

function Invitation({ usual }: { usual: string }): VNode {
  return (
    <Headline topic={TOPIC} title="Does the balance hold when the game is played well?">
      <p>
        A run is only as good as the bots that played it. Train a player on this run’s rules and entrants, and see
        whether it beats <strong>{usual}</strong>, what it does differently, whether the ranking changes, and whether it
        finds a way to break the game.
      </p>
    </Headline>
  );
}

interface ResultProps {
  readonly run: string;
  readonly found: Learnable;
  readonly training: Learnable['trainings'][number];
}

function Result({ run, found: { trainings, comparesWithRun, playedBy }, training }: ResultProps): VNode {
  const { conclusions, description, mode, ruleChanges, usual, seconds, finished } = training;
  const [strength, ...qualifications] = conclusions.strength.split(/(?<=\.) /);
  const inOrder = trainings.toSorted((a, b) => a.effort - b.effort || +a.unaided - +b.unaided);
  const rules = rulesInWords(ruleChanges.map(describeChange));
  return (
    <>
      {trainings.length > 1 && (
        <div class="controls">
          <Tabs
            label="Trained players"
            tabs={inOrder.map((each) => [regimeTitle(each), changed(paramsOf(each))])}
            current={inOrder.indexOf(training)}
          />
        </div>
      )}
      <Headline
        topic={`The learned player · ${titleOf(description.title, mode)}`}
        title={strength}
        warnings={training.warnings}
      >
        {qualifications.length > 0 && <p class="qualification">{qualifications.join(' ')}</p>}
        <p>
          {regimeTitle(training)}, under {rules}. {practiceInWords(training)}, in {Math.ceil(seconds)} s on{' '}
          {dateAndTime(finished)}. A score is the share of games won, with a draw shared out; from 50% to 51% is one
          point. Ranges are 95% intervals, from games that it never practised.
        </p>
      </Headline>
      <Notice kind="warning">
        {playedBy.join() !== usual &&
          `This run was played by ${listed(playedBy)}. The learner is measured beside ${usual}, and not beside the run.`}
      </Notice>
      <NextSteps run={run} training={training} comparesWithRun={comparesWithRun} />
      <TrainingFigures training={training} />
    </>
  );
}

const toForm = (): void => document.querySelector<HTMLElement>('.training-form :checked')?.focus();

function NextSteps({
  run,
  training,
  comparesWithRun,
}: {
  run: string;
  training: Training;
  comparesWithRun: boolean;
}): VNode {
  const { effort, unaided, usual } = training;
  const isWeak = training.gain.high < 0;
  const rematch = useJob(`rematch ${run}`);
  const saving = useAction();
  const file = `${useDownloadName(regimeTitle(training).toLowerCase())}.learned.json`;
  const save = async (): Promise<void> => download(file, (await post('player', { run, effort, unaided })).text);
  return (
    <div class="stack training-steps">
      <div class="controls">
        {isWeak && <Button text="Try for a stronger one" class="primary" onClick={toForm} />}
        <Button
          text="Play the run with learned players, and compare"
          class={isWeak ? undefined : 'primary'}
          disabled={rematch.busy}
          onClick={() => rematch.start(() => post('rematch', { run, effort, unaided }))}
        />
        <Button text="Download the player" disabled={saving.busy} onClick={() => saving.run(save)} />
      </div>
      {!comparesWithRun && (
        <p class="hint">So that like is compared with like, the entrants also play again as {usual}.</p>
      )}
      {rematch.status}
      <Notice kind="error">{saving.error}</Notice>
    </div>
  );
}
