import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { withCommas } from '../../../sim/base/numbers.js';
import { counted } from '../../../sim/reports/format.js';
import type { Job } from '../../server/jobs.js';
import { post, useAction, useData } from '../api.js';
import { Button } from './fields.js';
import { Notice } from './notice.js';

const POLL_MILLISECONDS = 250;

function totalOf({ games, noun, precision, played }: Job): string {
  if (precision === undefined) return counted(games, noun);
  return `about ${counted(Math.max(played, Number(games.toPrecision(2))), noun)}`;
}

export function JobProgress({ job }: { job: Job }): VNode {
  const cancelling = useAction();
  const cancel = (): unknown => cancelling.run(() => post('cancel', { job: job.id }));
  const counting = job.games > 0;
  const played = counting ? `${withCommas(job.played)} of ${totalOf(job)}` : `0 ${job.noun[1]}`;
  if (job.status === 'failed') return <Notice kind="error">{job.error}</Notice>;
  if (job.status === 'cancelled') {
    const kept = job.study === undefined ? 'Those finished are kept.' : 'Nothing was stored.';
    return <Notice kind="warning">{`Cancelled after ${played}. ${kept}`}</Notice>;
  }
  return (
    <div class="job">
      <span>
        <strong>{job.title}</strong> <span class="muted">{cancelling.error ?? (counting ? played : 'starting…')}</span>
      </span>
      <progress {...(counting && { max: job.games, value: job.played })} aria-label={`${job.title}: progress`} />
      <Button text="Cancel" disabled={cancelling.busy} onClick={cancel} />
    </div>
  );
}

export interface JobStarter {
  readonly id: string | undefined;
  readonly busy: boolean;
  /** The job's progress, or why it failed. */
  readonly status: VNode;
  start(request: () => Promise<Job>): void;
}

/** Starts a job, follows it, and hands over its runs when it is done. */
export function useJob(onDone: (runs: readonly string[], job: Job) => void): JobStarter {
  const starting = useAction<Job>();
  const [ended, setEnded] = useState<Job>();
  const id = starting.data?.id;
  const following = id !== undefined && ended?.id !== id;
  const jobs = useData('jobs', following ? {} : null, POLL_MILLISECONDS);
  const job =
    id === undefined ? undefined : following ? (jobs.data?.find((each) => each.id === id) ?? starting.data) : ended;
  useEffect(() => {
    if (!job || job.status === 'playing') return;
    setEnded(job);
    if (job.status === 'done') onDone(job.runs, job);
  }, [job?.status, id]);
  const failure = <Notice kind="error">{starting.error}</Notice>;
  const status = job && job.status !== 'done' ? <JobProgress key={id} job={job} /> : failure;
  return { id, busy: starting.busy || following, status, start: starting.run };
}
