import type { Command } from 'commander';

/** Not built yet. */
export function addTune(_program: Command): void {}
