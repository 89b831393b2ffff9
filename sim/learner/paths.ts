// A path leads from what a seat is given to one value that the learner reads. It is plain data, and is compiled to code.

/** Where a path starts. `option` and `optionHints` are for one option, and the hints are the game's own. */
export const ROOTS = ['view', 'seat', 'options', 'hints', 'option', 'optionHints'] as const;

export type Step =
  | string
  | number
  /** In a list with an item for each seat: that of the seat so many places after the asker's. */
  | { readonly turn: number }
  /** A seat's number, as so many places after the asker's. */
  | { readonly is: 'seat' }
  /** Every item of a list, in no order; or only the last; or a set's items as a list. */
  | { readonly is: 'each' | 'last' | 'set' }
  /** A key of a `Map`. */
  | { readonly get: string | number }
  /** What the value points at, in the list or object at another path. */
  | { readonly into: Path }
  /** How often the value is in the list at another path. */
  | { readonly among: Path };

export type Path = readonly [root: (typeof ROOTS)[number], ...steps: Step[]];

export const EACH: Step = { is: 'each' };

export const isEach = (step: Step): boolean => typeof step === 'object' && 'is' in step && step.is === 'each';

export const stepsOf = ([, ...steps]: Path): Step[] => steps;

/** Only the latest items of a longer list are read, so that a growing log costs no more as it grows. */
export const LONGEST_BAG = 64;

/**
 * An expression for a step from the variable `from`. It never throws, whatever that holds. Text enters it only as a
 * quoted literal, and `seats`, `countIn` and the roots must be in scope.
 */
export function stepCode(step: Step, from: string): string {
  if (typeof step !== 'object') return `${from}?.[${JSON.stringify(step)}]`;
  if ('turn' in step) return `${from}?.[${step.turn === 0 ? 'seat' : `(seat + ${Number(step.turn)}) % seats`}]`;
  if ('get' in step) return `(${from} instanceof Map ? ${from}.get(${JSON.stringify(step.get)}) : undefined)`;
  if ('into' in step) return `pointedAt(${pathCode(step.into)}, ${from})`;
  if ('among' in step) return `countIn(${pathCode(step.among)}, ${from})`;
  if (step.is === 'set') return `(${from} instanceof Set ? [...${from}] : undefined)`;
  if (step.is === 'last') return `(${from}?.length > 0 ? ${from}[${from}.length - 1] : undefined)`;
  return `(typeof ${from} === 'number' && ${from} >= 0 ? (${from} + seats - seat) % seats : undefined)`;
}

export function pathCode(path: Path): string {
  return stepsOf(path).reduce<string>((code, step) => stepCode(step, code), ROOTS[ROOTS.indexOf(path[0])]);
}

/** What compiled steps call. */
export const STEP_HELPERS = `
  const countIn = (list, item) => {
    if (!Array.isArray(list)) return undefined;
    let count = 0;
    for (let place = 0; place < list.length; place++) if (list[place] === item) count++;
    return count;
  };
  const pointedAt = (holder, key) =>
    (typeof key === 'number' ? key >= 0 : typeof key === 'string' && !Array.isArray(holder)) ? holder?.[key] : undefined;`;

/** A path as a designer would say it: `scores (own)`, `hand (next seat's) length`. */
export function pathInWords(path: Path, seats: number): string {
  const [root] = path;
  const words = root === 'view' || root === 'hints' ? [] : [root === 'seat' ? 'its seat' : 'the options'];
  for (const step of stepsOf(path)) {
    if (typeof step !== 'object') words.push(`.${step}`);
    else if ('get' in step) words.push(`.${step.get}`);
    else if ('turn' in step)
      words.push(
        `[${step.turn === 0 ? 'own' : seats === 2 ? 'other' : step.turn === 1 ? 'next seat' : `${step.turn} seats on`}]`,
      );
    else if ('into' in step) words.splice(0, words.length, pathInWords(step.into, seats), `[${joined(words)}]`);
    else if ('is' in step && step.is === 'last') words.push('[last]');
    else if ('is' in step && step.is === 'seat') words.push(' (in seats after its own)');
  }
  return joined(words);
}

const joined = (words: readonly string[]): string => words.join('').replace(/^\./, '');

/** Reads the text at a path of plain keys from a view. */
export const textAt =
  (path: Path) =>
  (view: unknown): string =>
    String(
      stepsOf(path).reduce((value, step) => (value as Record<string, unknown> | undefined)?.[step as string], view),
    );
