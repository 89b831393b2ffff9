/** One timing of some work. */
export interface Sample {
  readonly seconds: number;
  /** Peak resident memory. */
  readonly megabytes?: number;
  /** Bytes on disk for each game stored. */
  readonly bytesPerGame?: number;
}

export interface Scenario {
  readonly name: string;
  /** The most that it may take. Time is in C: the wall time of bout.c playing 1e6 bouts. */
  readonly targets: { readonly c?: number; readonly megabytes?: number; readonly bytesPerGame?: number };
  /** `folder` is empty, and is removed afterwards. */
  measure(folder: string): Promise<Sample> | Sample;
}
