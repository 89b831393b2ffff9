/** One timing of some work. */
export interface Sample {
  readonly seconds: number;
  /** Peak resident memory. */
  readonly megabytes?: number;
  /** Bytes on disk for each game stored. */
  readonly bytesPerGame?: number;
  readonly figures?: readonly Figure[];
}

/** Something else that the work must reach, in every round. */
export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly least?: number;
  readonly most?: number;
}

/** A target for a scenario's time or memory, as a multiple of another's. */
export interface Ratio {
  readonly of: 'seconds' | 'megabytes';
  readonly to: Scenario;
  readonly most?: number;
  readonly least?: number;
}

export interface Scenario {
  readonly name: string;
  /** How many games it plays, to show its rate. */
  readonly games?: number | undefined;
  /** The most that it may take. Time is in C: the wall time of bout.c playing 1e6 bouts. */
  readonly targets: { readonly c?: number; readonly megabytes?: number; readonly bytesPerGame?: number };
  readonly ratios?: readonly Ratio[];
  /** `folder` is empty, and is removed afterwards. `kept` lasts the whole benchmark. Rounds count from 1. */
  measure(folder: string, kept: string, round: number): Promise<Sample> | Sample;
}
