// Where in a typed text a fault is. It travels in the fault's message, which is all that leaves a process.

/** Counted from 1, in characters, with both ends included. */
export interface TextPlace {
  readonly line: number;
  readonly from: number;
  readonly to: number;
}

const PLACE = / \(line (\d+), columns? (\d+)(?: to (\d+))?\)$/;

/** The place of `marked`, which follows `before`. It goes no further than the end of its line. */
export function placeAfter(before: string, marked: string): TextPlace {
  const lines = before.split('\n');
  const from = [...lines[lines.length - 1]].length + 1;
  return { line: lines.length, from, to: from + Math.max(0, [...marked.split('\n')[0]].length - 1) };
}

export function withPlace(message: string, { line, from, to }: TextPlace): string {
  return `${message} (line ${line}, ${from === to ? `column ${from}` : `columns ${from} to ${to}`})`;
}

/** Undoes `withPlace`. */
export function splitPlace(message: string): { cause: string; place?: TextPlace } {
  const [found, line, from, to = from] = PLACE.exec(message) ?? [];
  if (found === undefined) return { cause: message };
  return { cause: message.slice(0, -found.length), place: { line: +line, from: +from, to: +to } };
}

/** A place as the start and end of a slice. */
export function offsetsOf(text: string, { line, from, to }: TextPlace): [start: number, end: number] {
  const lines = text.split('\n');
  const above = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const offset = (characters: number): number =>
    above + [...(lines[line - 1] ?? '')].slice(0, characters).join('').length;
  return [offset(from - 1), offset(to)];
}
