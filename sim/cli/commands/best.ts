import type { Command } from 'commander';

/** Not built yet. */
export function addBest(_program: Command): void {}
