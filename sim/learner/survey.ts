// From a sample of decisions to what the learner will read: all that varies, once each.
import { groupBy } from '../base/key-paths.js';
import { type Column, type Contents, contentsOf, inputOf, type Sample, stepped } from './columns.js';
import { Explorer, type Target } from './explorer.js';
import type { Input, Inputs, Question } from './inputs.js';
import { isEach, type Path, type Step, stepsOf } from './paths.js';

/** These bound the time of a decision, and the size of a file. */
const MOST = { viewInputs: 400, optionInputs: 32, pointedInputs: 60, questions: 32, bands: 128, rowsOfBands: 5000 };
const FEWEST_BANDS = 16;
const MOST_OPTIONS_SAMPLED = 6000;

export interface Table {
  readonly seats: number;
  /** Whether every seat plays by the same rules. */
  readonly alike: boolean;
  /** The players' names, where they say nothing that their builds do not. */
  readonly names: ReadonlySet<unknown>;
}

export interface Surveyed {
  readonly inputs: Inputs;
  /** How often each input's rows were met, for scaling their weights. */
  readonly contents: ReadonlyMap<Input, Contents & { readonly perDecision: number }>;
}

export function survey(samples: readonly Sample[], table: Table): Surveyed {
  const { seats, alike, names } = table;
  const contents = new Map<Input, Contents & { perDecision: number }>();
  const inputsOf = (leaves: readonly Contents[], most: number, rows: number): Input[] => {
    const kept = distinct(leaves, names).slice(0, most);
    const bands = Math.max(FEWEST_BANDS, Math.min(MOST.bands, Math.floor(MOST.rowsOfBands / kept.length)));
    return kept.flatMap((leaf) => {
      const input = inputOf(leaf, bands);
      if (input !== undefined) contents.set(input, { ...leaf, perDecision: leaf.total / rows });
      return input ?? [];
    });
  };

  const root = (name: 'view' | 'seat' | 'options' | 'hints'): Column => ({
    path: [name],
    values: samples.map((sample) => sample[name]),
    samples,
  });
  const explorer = new Explorer(seats, alike);
  for (const name of ['seat', 'hints', 'view'] as const) explorer.explore(root(name));
  const targets = explorer.targets.filter(({ path }) => path[0] === 'view' && !stepsOf(path).some(isEach));
  const topLevel = explorer.leaves.filter(({ path }) => path[0] === 'view' && path.length === 2);
  const columnAt = (path: Path): Column =>
    stepsOf(path).reduce((from, step) => stepped(from, step, seats), root('view'));

  const pointed = new Explorer(seats, false);
  for (const leaf of topLevel) {
    for (const target of targets.filter((each) => spans(leaf, each) && !isPerSeat(each, table)))
      pointed.explore(stepped(columnAt(leaf.path), { into: target.path }, seats), true);
  }
  const offered = [
    stepped(root('options'), 'length', seats),
    textsOffered(stepped(root('options'), { is: 'each' }, seats)),
  ];
  const leaves = [
    ...offered.map(contentsOf),
    ...explorer.leaves,
    ...distinct(pointed.leaves, names).slice(0, MOST.pointedInputs),
  ];
  const view = inputsOf(leaves, MOST.viewInputs, samples.length);

  const asking = askingIn(topLevel, columnAt) ?? markerIn(root('options'), targets, seats);
  const asked = [...groupBy(samples.keys(), (row) => asking?.values[row] as string | undefined)];
  const questionOf = (rows: readonly number[]): Question => {
    const [leaves, options] = optionLeaves(
      rows.map((row) => samples[row]),
      targets,
      table,
    );
    return { mixes: rows.some((row) => samples[row].mixes), inputs: inputsOf(leaves, MOST.optionInputs, options) };
  };
  const questions: Question[] = [
    questionOf(asked.find(([text]) => text === undefined)?.[1] ?? [...samples.keys()]),
    ...asked.flatMap(([text, rows]) => (text === undefined ? [] : { asked: text, ...questionOf(rows) })),
  ];
  return { inputs: { seats, view, ...(asking && { asking: asking.path }), questions }, contents };
}

/** Numbers on offer mean too many things to be read out of context. */
const textsOffered = (options: Column): Column =>
  options.values.every((option) => typeof option === 'string') ? options : { ...options, values: [], samples: [] };

function distinct(leaves: readonly Contents[], names: ReadonlySet<unknown>): Contents[] {
  const patterns = new Set<number>();
  return leaves.filter(({ varies, pattern, counts, path }) => {
    if (!varies || (path.at(-1) === 'name' && [...counts.keys()].every((value) => names.has(value)))) return false;
    return patterns.size < patterns.add(pattern).size;
  });
}

const isPerSeat = ({ length }: Target, { seats, alike }: Table): boolean => alike && length === seats;

/** Whether a number's values are just the places of a list, as those of an index are. */
function spans({ counts }: Contents, { length = 0 }: Target): boolean {
  const values = [...counts.keys()].filter((value) => value !== -1);
  return (
    length > 1 &&
    counts.has(length - 1) &&
    values.length > length / 2 &&
    values.every((value) => isPlace(value, length))
  );
}

const isPlace = (value: unknown, length: number): boolean =>
  Number.isInteger(value) && Number(value) >= 0 && Number(value) < length;

/** Of what there is to know about which options come, the share that a text must tell to be taken for the question. */
const TELLS_ENOUGH = 0.3;

function askingIn(leaves: readonly Contents[], columnAt: (path: Path) => Column): Column | undefined {
  const kindOf = ({ options: [first] }: Sample): unknown =>
    typeof first === 'string' ? first : Array.isArray(first) || typeof first;
  const surprise = (some: readonly Sample[]): number =>
    [...groupBy(some, kindOf).values()].reduce((sum, { length }) => sum - length * Math.log(length / some.length), 0);
  const candidates = leaves
    .filter(({ varies, counts, total }) => varies && counts.size <= MOST.questions && isAllText(counts, total))
    .map(({ path }) => {
      const column = columnAt(path);
      const groups = groupBy(column.samples.keys(), (row) => column.values[row]);
      const left = [...groups.values()].reduce(
        (sum, rows) => sum + surprise(rows.map((row) => column.samples[row])),
        0,
      );
      return { column, told: 1 - left / surprise(column.samples) };
    });
  return candidates.filter(({ told }) => told >= TELLS_ENOUGH).sort((a, b) => b.told - a.told)[0]?.column;
}

/** A marker must come with this share of the decisions, and be missing from as many. */
const LEAST_MARKED = 0.05;

/**
 * Where no text says what is asked, a word such as `pass` at one end of some cards tells one question from another:
 * buying a card is not playing it. The column has that word, or nothing.
 */
function markerIn(options: Column, targets: readonly Target[], seats: number): Column | undefined {
  const isCard = (option: unknown): boolean =>
    targets.some(({ length, texts }) => length !== undefined && texts.has(option));
  if (!options.samples.some((sample) => sample.options.some(isCard))) return undefined;
  const ends = ([0, { is: 'last' }] as const).map((step) => {
    const end = stepped(options, step, seats);
    const { counts, total } = contentsOf(end);
    const isMarker = ([text, count]: [unknown, number]): boolean =>
      typeof text === 'string' && !isCard(text) && Math.min(count, total - count) >= LEAST_MARKED * total;
    const markers: unknown[] = [...counts].filter(isMarker).map(([text]) => text);
    return { ...end, values: end.values.map((value) => (markers.includes(value) ? value : undefined)) };
  });
  return ends.find(({ values }) => values.some((value) => value !== undefined));
}

const isAllText = (counts: Contents['counts'], total: number): boolean =>
  [...counts].reduce((texts, [value, count]) => texts + (typeof value === 'string' ? count : 0), 0) === total;

/** An option is its own value or parts, and what each of those points at in the view. */
function optionLeaves(all: readonly Sample[], targets: readonly Target[], table: Table): [Contents[], number] {
  const { seats, alike } = table;
  const offered = all.reduce((sum, { options }) => sum + options.length, 0);
  const some = all.filter((_, row) => row % Math.ceil(offered / MOST_OPTIONS_SAMPLED) === 0);
  const samples = some.flatMap((sample) => sample.options.map(() => sample));
  const options: Column = { path: ['option'], values: some.flatMap((sample) => sample.options), samples };
  const explorer = new Explorer(seats, false);
  explorer.explore({ path: ['optionHints'], values: some.flatMap((sample) => sample.optionHints), samples });
  explorer.explore(options, true);

  const pointers = explorer.leaves.filter(
    ({ path, varies }) => path[0] === 'option' && varies && path.at(-1) !== 'length',
  );
  for (const pointer of pointers) {
    const column = stepsOf(pointer.path).reduce((from, step) => stepped(from, step, seats), options);
    const values = [...pointer.counts.keys()];
    const [texts, numbers] = [
      values.filter((each) => typeof each === 'string'),
      values.filter((each) => typeof each === 'number'),
    ];
    const fitting = targets.filter(
      ({ length = 0 }) => numbers.length > 1 && numbers.every((each) => isPlace(each, length)),
    );
    // An index runs to about the end of its own list, so the shortest that fit come first.
    const steps: Step[] = [
      ...(alike && numbers.length > 1 && numbers.every((each) => isPlace(each, seats))
        ? [{ is: 'seat' } as const]
        : []),
      ...fitting
        .filter(({ length = 0 }) => length <= 2 * (1 + Math.max(...numbers)))
        .sort((a, b) => Number(a.length) - Number(b.length))
        .map(({ path }) => ({ into: path })),
      ...targets
        .filter((target) => texts.filter((text) => target.texts.has(text)).length > texts.length / 2)
        .map(({ path, length }) => (length === undefined ? { into: path } : { among: path })),
    ];
    for (const step of steps) explorer.explore(stepped(column, step, seats), true);
  }
  return [explorer.leaves.filter((leaf) => !isDeepBag(leaf.path)), samples.length];
}

/** A list within what an option points at would be read for every option, for little. */
const isDeepBag = (path: Path): boolean => stepsOf(path).findLastIndex(isEach) > 0;
