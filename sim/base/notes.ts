// What reading a file passed over or filled in. It is about the file and not the plan, so it travels beside the plan.
import { shortened } from './suggestions.js';

const MOST_LISTED = 12;

/** A study or a check reads one file many times over. */
const told = new Set<string>();

let listener = (note: string): void => process.emitWarning(note, 'BalancelabNote');

/** Sends notes somewhere else than to Node's warnings, which is where a program that imports us gets them. */
export function onNote(listen: (note: string) => void): void {
  listener = listen;
  told.clear();
}

/** The notes on one file. They are held until it has been read, so that a refusal stays one line. */
export class Notes {
  private readonly passed = { row: new Set<string>(), column: new Set<string>(), sheet: new Set<string>() };
  private readonly zeros = new Set<string>();

  passedOver(kind: 'row' | 'column' | 'sheet', name: string): void {
    this.passed[kind].add(name);
  }

  tookAsZero(column: string, where: string): void {
    this.zeros.add(`${column} at ${where}`);
  }

  tell(file: string): void {
    const passed = Object.entries(this.passed)
      .filter(([, names]) => names.size > 0)
      .map(([kind, names]) => `the ${kind}${names.size > 1 ? 's' : ''} ${[...names].join(', ')}`);
    const zeros = [...this.zeros].slice(0, MOST_LISTED);
    if (this.zeros.size > MOST_LISTED) zeros.push(`and ${this.zeros.size - MOST_LISTED} more`);
    if (passed.length > 0) tell(`${file}: passed over ${passed.join(' and ')}`);
    if (zeros.length > 0) tell(`an empty number is read as 0: ${zeros.join('; ')}`);
  }
}

/** A heading or a sheet's name on one line. */
export const quoted = (name: string): string => JSON.stringify(shortened(name));

export function tell(note: string): void {
  if (!told.has(note)) listener(note);
  told.add(note);
}
