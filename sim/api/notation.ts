// Reads dice as designers write them: `2d6+3`, `4d6kh3`, `1d6!`, `5d10>=8`.

/** How often one die may be rolled again. The last roll stands, whatever it shows. */
export const MOST_EXPLOSIONS = 10;

/** Dice in one piece of notation. */
export const MOST_IN_NOTATION = 1000;

const MOST = { characters: 200, sides: 10_000, number: 1_000_000_000 } as const;

/** Some like dice, and what is made of them. */
export interface DiceTerm {
  readonly sign: 1 | -1;
  readonly count: number;
  readonly sides: number;
  readonly explodes: boolean;
  /** How many of the dice count: all, unless some are dropped. */
  readonly kept: number;
  readonly keepsHighest: boolean;
  /** Whether it gives the number of dice from `low` to `high`, in place of their total. */
  readonly counts: boolean;
  readonly low: number;
  readonly high: number;
}

export interface Notation {
  readonly terms: readonly DiceTerm[];
  /** The plain numbers, added up. */
  readonly bonus: number;
}

const TERM = /^(\d*)d(\d+|%)?(!?)(?:(kh|kl|k|dh|dl)(\d*))?(?:(>=|<=|>|<|=)(\d*))?/;
const EXAMPLES = 'write dice such as 2d6+3, 4d6kh3, 1d6! or 5d10>=8';

/** The dice that some text stands for, or else what is wrong with it. */
export function readNotation(written: string): Notation | string {
  if (written.length > MOST.characters) return `it has over ${MOST.characters} characters`;
  // Closed up, `2d6 3` would be a die of 63 sides.
  if (/\d\s+\d/.test(written)) return 'two numbers have only a space between them';
  let rest = plain(written);
  if (rest === '') return 'it is empty';
  const terms: DiceTerm[] = [];
  let bonus = 0;
  for (let first = true; rest !== ''; first = false) {
    const mark = /^[+-]?/.exec(rest)?.[0] ?? '';
    if (/^[<>=]/.test(rest)) return 'only dice can count successes; to test a total, compare what the roll gives';
    if (mark === '' && !first) return `"${rest}" is not understood; ${EXAMPLES}`;
    const sign = mark === '-' ? -1 : 1;
    rest = rest.slice(mark.length);
    const match = TERM.exec(rest) ?? /^\d+/.exec(rest);
    if (match === null) return rest === '' ? `nothing follows "${mark}"` : `"${rest}" is not understood; ${EXAMPLES}`;
    rest = rest.slice(match[0].length);
    if (match.length === 1) {
      if (Number(match[0]) > MOST.number) return 'a number is over 1,000,000,000';
      bonus += sign * Number(match[0]);
      continue;
    }
    const term = termOf(sign, match);
    if (typeof term === 'string') return term;
    if (first && sign < 0 && term.counts) return 'a pool cannot have fewer than no dice';
    terms.push(term);
  }
  if (terms.reduce((dice, { count }) => dice + count, 0) > MOST_IN_NOTATION) return 'it has over 1,000 dice';
  return { terms, bonus };
}

function plain(written: string): string {
  const signs = written.toLowerCase().replaceAll('≥', '>=').replaceAll('≤', '<=');
  // Text put together from a negative bonus has `+-1`.
  return signs
    .replace(/[‐-―−]/g, '-')
    .replace(/\s/g, '')
    .replaceAll('+-', '-');
}

function termOf(sign: 1 | -1, match: RegExpExecArray): DiceTerm | string {
  const [text, dice, faces, bang, keep, some, compare, target] = match as (string | undefined)[];
  if (faces === undefined) return `"d" needs a number of sides after it, as in ${dice || ''}d6`;
  const [count, sides] = [Number(dice || 1), faces === '%' ? 100 : Number(faces)];
  if (sides < 1 || sides > MOST.sides) return 'a die has from 1 to 10,000 sides';
  if (bang && sides === 1) return 'a die of one side would always explode';

  const [number, drops] = [Number(some || 1), keep?.startsWith('d') === true];
  if (keep !== undefined && number > count) return `it ${drops ? 'drops' : 'keeps'} ${number} dice of ${count}`;
  const kept = keep === undefined ? count : drops ? count - number : number;
  if (keep !== undefined && kept === 0) return 'it keeps no dice';

  const counts = compare !== undefined;
  if (counts && !target) return `"${compare}" needs a number after it`;
  // Games disagree on whether a die that explodes is one big die or several.
  if (counts && bang) return `${text} both explodes and counts successes, which games do in different ways`;
  const [low, high] = rangeOf(compare, Number(target), sides);
  // `2d6>=7` is meant as a test of the total, and would count nothing.
  if (counts && low > high) return `"${compare}" counts single dice, and no d${sides} shows ${compare}${target}`;
  const keepsHighest = keep !== 'kl' && keep !== 'dh';
  return { sign, count, sides, explodes: bang === '!', kept, keepsHighest, counts, low, high };
}

/** The faces that succeed. */
function rangeOf(compare: string | undefined, target: number, sides: number): [low: number, high: number] {
  if (compare === undefined) return [1, sides];
  const low = compare === '>' ? target + 1 : compare.startsWith('<') ? 1 : target;
  const high = compare === '<' ? target - 1 : compare.startsWith('>') ? sides : target;
  return [Math.max(1, low), Math.min(sides, high)];
}
