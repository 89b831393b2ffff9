import { withoutPassword } from '../../workers/queue/password.js';
import { shellWord } from '../analysis/shell-word.js';
import type { CommonFlags } from './flags.js';

/** Prints a command's result: as JSON under `--json`, and otherwise as `render` words it. */
export async function output(
  flags: CommonFlags,
  result: unknown,
  render: () => Promise<string> | string,
): Promise<void> {
  process.stdout.write(`${flags.json ? JSON.stringify(result, null, 2) : await render()}\n`);
}

/** How to call the program again, in the way that the user called it. */
export function programName(): string {
  // Outside the checkout, `npx sim` would fetch an unrelated package.
  return process.env.npm_command === undefined ? 'sim' : 'npx balancelab';
}

/** A command to suggest, with the user's `--data` carried over. */
export function suggestion(flags: CommonFlags, ...words: string[]): string {
  const data = flags.data === undefined ? [] : ['--data', flags.data];
  return [programName(), ...[...words, ...data].map(withoutPassword).map(shellWord)].join(' ');
}
