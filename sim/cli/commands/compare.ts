import type { Command } from 'commander';

/** Not built yet. */
export function addCompare(_program: Command): void {}
