// The rules file that `sim tune` writes.

import { existsSync, statSync } from 'node:fs';
import { InputError } from '../../base/errors.js';
import { shellWord } from '../../base/words.js';
import { refuseUnwritable, writeNew } from '../../files/writing.js';
import { valueWord } from '../../reports/format.js';
import { type TunedValue, WHOSE } from './result.js';

/** Where the overlay goes. With no file, it is `tuned.yaml`, or the first of `tuned-2.yaml`… that is free. */
export interface Destination {
  readonly file?: string | undefined;
  readonly force?: boolean | undefined;
}

function freeName(): string {
  for (let number = 1; ; number++) {
    const file = number === 1 ? 'tuned.yaml' : `tuned-${number}.yaml`;
    if (!existsSync(file)) return file;
  }
}

/** Called before any game is played. */
export function checkDestination({ file = freeName(), force }: Destination): void {
  if (existsSync(file) && statSync(file).isDirectory()) throw new InputError(`--out ${file}: it is a folder`);
  if (!/\.ya?ml$/i.test(file)) {
    throw new InputError(
      `--out ${file}: the overlay is YAML, so name it .yaml or .yml; ` +
        '"sim rules --rules tuned.yaml --out tuned.xlsx" makes a spreadsheet of it',
    );
  }
  if (existsSync(file) && !force) throw new InputError(`--out ${file}: the file exists; add --force to replace it`);
  refuseUnwritable(file);
}

export function writeOverlay({ file = freeName(), force }: Destination, text: string): string {
  writeNew(file, text, force);
  return file;
}

/** Comments that say where the values came from, and whose they are. */
export function overlayHeader(command: readonly string[], changes: readonly TunedValue[]): string {
  const typed = command.map(shellWord).join(' ');
  const words = typed.replace(/ --(vary|target)/g, ' \\\n $&');
  const text = [
    "Rules found by simulation. The new values are ours, not the author's. To find them again:",
    `sim ${words}`,
    '',
    ...changes.map(
      ({ key, from, to, origin }) => `${key}: ${valueWord(to)}, for ${valueWord(from)} (${WHOSE[origin]})`,
    ),
  ].join('\n');
  const comments = text.split(/\r\n?|\n/).map((line) => `# ${line}`.trimEnd());
  return `${comments.join('\n')}\n`;
}
