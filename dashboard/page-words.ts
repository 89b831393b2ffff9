// Messages are worded once, for the terminal. This puts them in a page's words, and finds the field that they blame.
import { shortened } from '../sim/base/suggestions.js';

/** By the key of a request or a study's options: its flag, and what a page calls it. */
const FIELDS = {
  entrants: ['--entrant', 'Entrants'],
  against: ['--against', 'Opponents'],
  strategies: ['--strategy', 'Strategy'],
  sample: ['--sample', 'Random builds'],
  games: ['--games', 'Games'],
  precision: ['--precision', 'Precision'],
  seed: ['--seed', 'Seed'],
  seats: ['--seats', 'Seats'],
  stepLimit: ['--step-limit', 'Step limit'],
  name: ['--name', 'Name'],
  rules: ['--rules', 'Rules'],
  set: ['--set', 'Changed rules'],
  vary: ['--vary', 'What may vary'],
  targets: ['--target', 'Targets'],
  pay: ['--pay', 'Paid for with'],
  toSet: ['--to-set', 'The edit'],
  toRules: ['--to-rules', 'Variant'],
  worth: ['--worth', 'Options'],
  only: ['--only', 'Only builds with'],
  top: ['--top', 'Winners'],
  teamSize: ['--team-size', 'Team size'],
  mixes: ['--mixes', 'Mixed readings'],
  effort: ['--effort', 'Effort'],
  unaided: ['--unaided', 'Unaided'],
} as const;

export type FieldKey = keyof typeof FIELDS;

const KEYS = Object.keys(FIELDS) as FieldKey[];

/** Advice that only a terminal could follow, and what a page offers in its place. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/\s*--json (?:has|adds|lists) [^.]*\./g, ''],
  [/; choose the field with --entrant, --roster or --sample/g, '; add some entrants, or random builds'],
  [/; the same --entrant may be given twice/g, '; add more'],
  [/those of --against/g, 'the opponents'],
  [/(\d+) of --against/g, '$1 opponents'],
  [/(another|to) --against/g, '$1 the opponents'],
  [/ \(--games \d+\)/g, ''],
  [/ \(--step-limit\)/g, ''],
  [/raise --step-limit/g, 'raise the step limit'],
  [/more --games, or another --seed/g, 'more games, or another seed'],
  [/, as with --strategy(?: \S+)?/g, ''],
  [/Give an edit with --to-set or --to-rules/g, 'Add an edit, or pick a variant'],
  [/name the rules keys that may vary, as in .*/g, '--vary: pick at least one value that may vary'],
  [/say what to sweep with --vary .*/g, '--vary: pick a value to sweep'],
  [/give a target, as in .*/g, '--target: add at least one target'],
  [/; for one, use --set/g, ''],
  [/(stats add up to .*); name it with --pay: /g, '--pay: $1; pick one of '],
  [/; see --seats/g, ''],
  [/; use "sim run --roster" with --set/g, '; repeat the run with these rules instead'],
  [
    /without its roster file; use the command line, with --roster/g,
    'for a study, since its roster has keys that a study cannot keep',
  ],
  [/; make one with "sim (?:run|check)"/g, ''],
  [/; "sim runs" lists them/g, ''],
  [/; see it with "sim replay [^"]*"/g, ''],
  [/"sim resume .*" makes it again/g, 'Repair, in the list of runs, makes it again'],
  [/"sim rm .*" removes/g, 'Remove deletes'],
  [/"sim worth"/g, 'Worth'],
  [/"sim solve"/g, 'exact odds'],
  [/, as "sim train" does\. learned:4 .*/g, '.'],
  [/"--strategy learned"/g, 'the strategy learned'],
  [/, for --entrant, --roster and --sample| with --set and --rules/g, ''],
];

const FLAG = new RegExp(`(?<![\\w-])(${KEYS.map((key) => FIELDS[key][0]).join('|')})(?![\\w-])`, 'g');

const advised = (text: string): string => ADVICE.reduce((sofar, [said, better]) => sofar.replace(said, better), text);

export function inPageWords(text: string): string {
  if (!/--[a-z]|"sim /.test(text)) return text;
  return advised(text).replace(
    FLAG,
    (flag) => `“${FIELDS[KEYS.find((key) => FIELDS[key][0] === flag) as FieldKey][1]}”`,
  );
}

/** The keys under which an answer has sentences, and those under which it has the designer's own data. */
const SENTENCES = new Set('warnings sentences sentence note verdict fault problem error reason description'.split(' '));
const DATA = new Set(['rules', 'values', 'members', 'ruleChanges', 'changes', 'extras']);

/** An answer with each of its sentences in a page's words. */
export function reworded<Answer>(answer: Answer, key = ''): Answer {
  if (typeof answer === 'string') return (SENTENCES.has(key) ? inPageWords(answer) : answer) as Answer;
  if (typeof answer !== 'object' || answer === null || DATA.has(key)) return answer;
  if (Array.isArray(answer)) return answer.map((item) => reworded(item, key)) as Answer;
  return Object.fromEntries(Object.entries(answer).map(([inner, item]) => [inner, reworded(item, inner)])) as Answer;
}

export interface Blame {
  readonly field: FieldKey | undefined;
  /** For a field that is a list: the place of the line at fault. */
  readonly line: number | undefined;
  readonly words: string;
}

/** `lines` has what was sent for each field that is a list. */
export function blameOf(message: string, lines: Partial<Record<FieldKey, readonly string[]>> = {}): Blame {
  const text = advised(message);
  const [, place, fault] = /^entrant (\d+): (.*)/s.exec(text) ?? [];
  if (place !== undefined) return { field: 'entrants', line: Number(place) - 1, words: inPageWords(fault) };
  const subject = /^(?:play\.)?([\w-]+)(?::| must| [^ ]+ is unclear)|^(--[\w-]+)/.exec(text);
  const field = KEYS.find((key) => key === subject?.[1] || FIELDS[key][0] === (subject?.[1] ?? subject?.[2]));
  if (subject === null || field === undefined) return { field: undefined, line: undefined, words: inPageWords(text) };

  const [flag, label] = FIELDS[field];
  const headings = (lines[field] ?? []).map((sent) =>
    [sent, shortened(sent)].map((shown) => `${flag} ${shown}: `).find((heading) => text.startsWith(heading)),
  );
  const line = headings.findIndex(Boolean);
  if (line >= 0) return { field, line, words: inPageWords(text.slice(headings[line]?.length)) };
  const rest = text.replace(/^[\w.-]+/, '');
  const cause = /^(?: [\d,]+)?: (.*)/s.exec(rest)?.[1];
  return { field, line: undefined, words: inPageWords(cause ?? label + rest) };
}
