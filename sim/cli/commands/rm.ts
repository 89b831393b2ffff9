import type { Command } from 'commander';

/** Not built yet. */
export function addRm(_program: Command): void {}
