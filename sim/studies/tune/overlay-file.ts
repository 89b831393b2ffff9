// The rules file that `sim tune` writes.

import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../base/errors.js';
import { systemCause } from '../../base/system-errors.js';
import { shellWord } from '../../base/words.js';
import { writeNew } from '../../files/writing.js';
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
  try {
    accessSync(dirname(file), constants.W_OK);
  } catch (error) {
    throw new InputError(`cannot write ${file}: ${systemCause(error)}`);
  }
}

export function writeOverlay({ file = freeName(), force }: Destination, text: string): string {
  writeNew(file, text, force);
  return file;
}

/** Comments that say where the values came from, and whose they are. */
export function overlayHeader(command: readonly string[], changes: readonly TunedValue[]): string {
  const words = command
    .map(shellWord)
    .join(' ')
    .replaceAll(' --vary', ' \\\n  --vary')
    .replaceAll(' --target', ' \\\n  --target');
  const text = [
    "Rules found by simulation. The new values are ours, not the author's. To find them again:",
    `sim ${words}`,
    '',
    ...changes.map(
      ({ key, from, to, origin }) => `${key}: ${valueWord(to)}, for ${valueWord(from)} (${WHOSE[origin]})`,
    ),
  ];
  return text
    .join('\n')
    .split(/\r\n?|\n/)
    .map((line) => `# ${line}`.trimEnd())
    .join('\n')
    .concat('\n');
}
