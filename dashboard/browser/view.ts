import type { Data } from './api.js';

type RunSummary = Data<'runs'>[number];

export type SoundRun = Exclude<RunSummary, { status: 'damaged' }>;

/** What every view is given. */
export interface ViewProps {
  readonly query: URLSearchParams;
  readonly games: Data<'catalogue'>;
  /** Newest first, and kept up to date. */
  readonly runs: readonly SoundRun[];
  readonly damaged: readonly Exclude<RunSummary, SoundRun>[];
  /** The run in the address, or else the latest when the view was opened. Empty if there are no runs. */
  readonly run: string;
}
