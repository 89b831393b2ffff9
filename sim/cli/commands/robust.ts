import type { Command } from 'commander';

/** Not built yet. */
export function addRobust(_program: Command): void {}
