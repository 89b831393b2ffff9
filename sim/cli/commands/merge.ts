import type { Command } from 'commander';

/** Not built yet. */
export function addMerge(_program: Command): void {}
