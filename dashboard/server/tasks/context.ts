import { STRICT_VARIABLE } from '../limits.js';

export const strict = STRICT_VARIABLE in process.env;

/** The `this` of a task. One that never looks at it is stopped by ending its process. */
export interface TaskContext {
  readonly signal: AbortSignal;
  progress(done: number, total?: number): void;
}
