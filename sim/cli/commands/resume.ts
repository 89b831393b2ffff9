import type { Command } from 'commander';

/** Not built yet. */
export function addResume(_program: Command): void {}
