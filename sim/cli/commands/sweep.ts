import type { Command } from 'commander';

/** Not built yet. */
export function addSweep(_program: Command): void {}
