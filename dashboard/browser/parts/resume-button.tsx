import type { VNode } from 'preact';
import type { DamagedSummary } from '../../../sim/runs/run-list.js';
import { post, type SoundRun } from '../api.js';
import { Button } from './fields.js';
import { useJob } from './jobs.js';

/** Plays the games that a run lacks or has lost. It is nothing for a run that lacks none. */
export function ResumeButton({ run }: { run: SoundRun | DamagedSummary }): VNode | null {
  const lacksGames = run.status === 'damaged' ? run.damage === 'games' : run.status === 'incomplete' && !run.playing;
  // Keyed, so that one run's refusal is not shown beside another.
  return lacksGames ? (
    <Resume key={run.run} run={run.run} verb={run.status === 'damaged' ? 'Repair' : 'Resume'} />
  ) : null;
}

function Resume({ run, verb }: { run: string; verb: string }): VNode {
  // The designer stays where they are, and the tray offers the result.
  const job = useJob(`resume ${run}`, () => {});
  return (
    <>
      <Button text={verb} class="resume" disabled={job.busy} onClick={() => job.start(() => post('resume', { run }))} />
      {job.status}
    </>
  );
}
