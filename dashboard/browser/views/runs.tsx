import type { VNode } from 'preact';
import { withCommas } from '../../../sim/base/numbers.js';
import { counted } from '../../../sim/reports/format.js';
import { extentNote } from '../../../sim/runs/run-extent.js';
import { post, type SoundRun, useData, type ViewProps } from '../api.js';
import { href, navigate } from '../location.js';
import { Button } from '../parts/fields.js';
import { JobProgress, type JobStarter, useJob } from '../parts/job-progress.js';
import { Notice } from '../parts/notice.js';
import { usePlayForm } from '../parts/play-form.js';
import { Table } from '../parts/table.js';
import { dateAndTime } from '../words.js';

const JOBS_POLL_MILLISECONDS = 500;

function play(job: JobStarter, request: object): void {
  scrollTo(0, 0);
  job.start(() => post('play', request));
}

export function RunsView({ games, runs, damaged }: ViewProps): VNode {
  const job = useJob(([run]) => navigate(href('/balance', { run })));
  // Those started from another tab, or before this page was opened.
  const others = useData('jobs', {}, JOBS_POLL_MILLISECONDS).data?.filter(
    ({ id, status }) => status === 'playing' && id !== job.id,
  );
  return (
    <>
      {job.status}
      {others?.map((each) => (
        <JobProgress key={each.id} job={each} />
      ))}
      <div class="split form-beside">
        <div class="stack">
          {runs.length === 0 ? (
            <section class="card welcome">
              <h1>Is the game balanced?</h1>
              <p class="muted">There are no runs yet. Play the default field, and see who wins and why.</p>
              <Button
                text={`Make a first run of ${games[0].title}`}
                class="primary"
                disabled={job.busy}
                onClick={() => play(job, {})}
              />
            </section>
          ) : (
            <RunList runs={runs} games={games} />
          )}
          {damaged.map(({ run, problem }) => (
            <Notice key={run} kind="error">
              run {run} cannot be opened: {problem}
            </Notice>
          ))}
        </div>
        <RunForm games={games} job={job} />
      </div>
    </>
  );
}

function RunList({ runs, games }: Pick<ViewProps, 'runs' | 'games'>): VNode {
  const twoLines = (first: string | VNode, second: string): VNode => (
    <>
      {first}
      <small>{second}</small>
    </>
  );
  const row = (each: SoundRun): VNode[] => [
    twoLines(<a href={href('/balance', { run: each.run })}>{each.name ?? each.run}</a>, dateAndTime(each.created)),
    twoLines(
      `${games.find(({ name }) => name === each.game)?.title ?? each.game} ${each.mode}`,
      `${counted(each.entrants, ['entrant', 'entrants'])} · ${each.strategies.join(', ')}`,
    ),
    twoLines(each.ruleChanges === 0 ? 'Default' : `${each.ruleChanges} changed`, `seed ${each.seed}`),
    twoLines(withCommas(each.games), extentNote(each)),
  ];
  return (
    <section class="card run-list">
      <h1>Runs</h1>
      <Table head={['Run', 'Game', 'Rules', 'Games']} rows={runs.map(row)} figures={(column) => column === 3} />
    </section>
  );
}

function RunForm({ games, job }: Pick<ViewProps, 'games'> & { job: JobStarter }): VNode {
  const { mode, request, cast, rules, seats, field, typed } = usePlayForm(games);
  const submit = (event: Event): void => {
    event.preventDefault();
    play(job, { ...request, ...typed('name', 'precision') });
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
      <Button type="submit" text="Start run" class="primary" disabled={job.busy} />
    </form>
  );
}
