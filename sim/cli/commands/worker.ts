import type { Command } from 'commander';

/** Not built yet. */
export function addWorker(_program: Command): void {}
