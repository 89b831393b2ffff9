// Work in progress: shown on every page, and followed by the page that started it.
import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import { withCommas } from '../../../sim/base/numbers.js';
import { counted } from '../../../sim/reports/format.js';
import type { Job } from '../../server/jobs.js';
import { post, useAction, useData } from '../api.js';
import { keep, recall, useKept } from '../drafts.js';
import { navigate } from '../location.js';
import { Button } from './fields.js';
import { Notice } from './notice.js';

const POLL_MILLISECONDS = { busy: 250, idle: 1500 };
const ENDED_SHOWN = 3;
const LOST = 'The dashboard was restarted, which ends all work. Whatever this had finished is stored.';
const DISMISSED = 'dismissed jobs';
const DISMISSED_KEPT = 100;

interface Board {
  /** Oldest first. Absent until the server has answered. */
  readonly jobs: readonly Job[] | undefined;
  /** Shows a job that the server has not listed yet. */
  add(job: Job): void;
}

const JobBoard = createContext<Board>({ jobs: undefined, add() {} });

/** The jobs that were going when last seen, and that the server no longer knows of. */
function useLost(listed: readonly Job[] | undefined): Job[] {
  const [going, setGoing] = useKept<readonly Job[]>('jobs last seen going', []);
  const lost = listed === undefined ? [] : going.filter(({ id }) => !listed.some((each) => each.id === id));
  useEffect(() => {
    if (listed !== undefined)
      setGoing([...lost.slice(-ENDED_SHOWN), ...listed.filter(({ status }) => status === 'playing')]);
  }, [listed]);
  return lost.map((job) => ({ ...job, status: 'failed', error: LOST }));
}

export function WithJobs({ children }: { children: ComponentChildren }): VNode {
  const [added, add] = useState<Job>();
  const [busy, setBusy] = useState(false);
  const { data: listed } = useData('jobs', {}, POLL_MILLISECONDS[busy ? 'busy' : 'idle']);
  const unlisted = added !== undefined && !listed?.some(({ id }) => id === added.id);
  const lost = useLost(listed);
  const jobs = listed && [...lost, ...listed, ...(unlisted ? [added] : [])];
  const playing = jobs?.some(({ status }) => status === 'playing') ?? false;
  useEffect(() => setBusy(playing), [playing]);
  useEffect(() => {
    if (!unlisted) add(undefined);
  }, [unlisted]);
  return <JobBoard.Provider value={{ jobs, add }}>{children}</JobBoard.Provider>;
}

const dismiss = ({ id }: Job): void =>
  keep(DISMISSED, [...(recall<string[]>(DISMISSED) ?? []), id].slice(-DISMISSED_KEPT));

function isInSight(job: Job, { pathname, searchParams }: URL): boolean {
  const result = new URL(job.address ?? 'about:blank', location.href);
  return result.pathname === pathname && [...result.searchParams].every(([key, value]) => searchParams.has(key, value));
}

/** Every job that is going, and each that has ended until its result has been seen. */
export function JobTray({ address }: { address: URL }): VNode {
  const { jobs = [] } = useContext(JobBoard);
  const [dismissed] = useKept<string[]>(DISMISSED, []);
  const unseen = jobs.filter(({ id }) => !dismissed.includes(id));
  useEffect(() => {
    for (const job of unseen) if (job.status === 'done' && isInSight(job, address)) dismiss(job);
  });
  // A result comes before any other news. The rest wait their turn, so that the tray never fills the page.
  const ended = (['cancelled', 'failed', 'done'] as const).flatMap((status) =>
    unseen.filter((job) => job.status === status),
  );
  const shown = unseen.filter((job) => job.status === 'playing' || ended.slice(-ENDED_SHOWN).includes(job));
  return (
    <section class="jobs" aria-label="Work in progress">
      {shown.map((job) =>
        job.status === 'playing' ? <Going key={job.id} job={job} /> : <Ended key={job.id} job={job} />,
      )}
    </section>
  );
}

function progressOf({ games, noun, precision, played, mayEndSooner }: Job): string {
  if (games === 0) return `0 ${noun[1]}`;
  if (mayEndSooner) return `${withCommas(played)} of at most ${counted(games, noun)}; it stops once it has a fix`;
  if (precision === undefined) return `${withCommas(played)} of ${counted(games, noun)}`;
  return `${withCommas(played)} of about ${counted(Math.max(played, Number(games.toPrecision(2))), noun)}`;
}

function Going({ job }: { job: Job }): VNode {
  const cancelling = useAction();
  const cancel = (): unknown => cancelling.run(() => post('cancel', { job: job.id }));
  const counting = job.games > 0;
  return (
    <div class="job">
      <span>
        <strong>{job.title}</strong>{' '}
        <span class="muted">{cancelling.error ?? (counting ? progressOf(job) : 'starting…')}</span>
      </span>
      <progress {...(counting && { max: job.games, value: job.played })} aria-label={`${job.title}: progress`} />
      <Button text="Cancel" disabled={cancelling.busy} onClick={cancel} />
    </div>
  );
}

function Ended({ job }: { job: Job }): VNode {
  const kept = job.runs.length === 0 ? 'Nothing was stored.' : job.played > 0 ? 'Those finished are kept.' : '';
  const outcomes = {
    cancelled: `Cancelled after ${progressOf({ ...job, mayEndSooner: false })}. ${kept}`,
    failed: job.error,
    done: 'Done.',
    playing: '',
  };
  return (
    <div class={`job ended ${job.status}`} role={job.status === 'failed' ? 'alert' : 'status'}>
      <span>
        <strong>{job.title}</strong> {outcomes[job.status]}
      </span>
      {job.status === 'done' && job.address !== null && (
        <a class="button primary" href={job.address} onClick={() => dismiss(job)}>
          See the result
        </a>
      )}
      <Button text="Dismiss" class="quiet" onClick={() => dismiss(job)} />
    </div>
  );
}

export interface JobStarter {
  readonly busy: boolean;
  /** Why it could not start. Its progress and its end are in the tray. */
  readonly status: VNode;
  readonly error: string | undefined;
  start(request: () => Promise<Job>): void;
}

const showResult = ({ address }: Job): unknown => address !== null && navigate(address);

/**
 * Starts a job and follows it, across reloads too, under the name `place`. If it ends while the page is in sight,
 * `onDone` shows its result; if not, the tray offers it.
 */
export function useJob(place: string, onDone: (job: Job) => unknown = showResult): JobStarter {
  const { jobs, add } = useContext(JobBoard);
  const starting = useAction<void>();
  const [id, follow] = useKept<string | undefined>(`job ${place}`, undefined);
  const job = jobs?.find((each) => each.id === id);
  const [watched, watch] = useState<string>();
  useEffect(() => {
    if (job === undefined) return;
    if (job.status === 'playing') return watch(job.id);
    follow(undefined);
    if (job.status !== 'done' || watched !== job.id) return;
    dismiss(job);
    onDone(job);
  }, [job?.status, id]);
  const start = (request: () => Promise<Job>): unknown =>
    starting.run(async () => {
      const started = await request();
      watch(started.id);
      add(started);
      follow(started.id);
    });
  const { error } = starting;
  return {
    busy: starting.busy || job?.status === 'playing',
    status: <Notice kind="error">{error}</Notice>,
    error,
    start,
  };
}
