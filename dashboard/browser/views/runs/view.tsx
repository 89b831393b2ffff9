import type { VNode } from 'preact';
import { counted } from '../../../../sim/reports/format.js';
import { post, type ViewProps } from '../../api.js';
import { Button } from '../../parts/fields.js';
import { type JobStarter, useJob } from '../../parts/jobs.js';
import { Notice } from '../../parts/notice.js';
import { usePlayForm } from '../../parts/play-form.js';

import { RunList } from './list.js';

function play(job: JobStarter, request: object): void {
  scrollTo(0, 0);
  job.start(() => post('play', request));
}

export function RunsView({ games, runs, damaged }: ViewProps): VNode {
  const job = useJob('run');
  return (
    <>
      {job.status}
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
