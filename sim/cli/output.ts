import { withoutPassword } from '../../workers/queue/password.js';
import { shellWord } from '../analysis/shell-word.js';
import type { CommonFlags } from './flags.js';
import { writeOut } from './pipes.js';

/** Prints a command's result: as JSON under `--json`, and otherwise as `render` words it. */
export async function output(
  flags: CommonFlags,
  result: unknown,
  render: () => Promise<string> | string,
): Promise<void> {
  if (flags.json) await printJson(result);
  else await writeOut(`${await render()}\n`);
}

/** In pieces, since the report of a large field is longer than any string can be. */
async function printJson(result: unknown): Promise<void> {
  const { stringifyChunked } = await import('@discoveryjs/json-ext');
  for (const piece of stringifyChunked(result, { space: 2, highWaterMark: 2 ** 16 }))
    if (!(await writeOut(piece))) return;
  await writeOut('\n');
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
