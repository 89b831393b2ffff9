import { Document, isScalar, visit } from 'yaml';
import * as z from 'zod';
import { InputError, messageOf } from '../base/errors.js';
import { isMapValue, valueAt } from '../base/key-paths.js';
import { systemCause } from '../base/system-errors.js';
import { parseYaml, type Source } from '../files/data-files.js';
import { firstProblem } from '../files/schema-issues.js';
import { readText } from '../files/text.js';
import { behindLinks, writeWhole } from '../files/writing.js';
import { Lock } from './lock.js';

/** docs/check.md describes this version. */
const BASELINE_FORMAT = 1;

/** Its `entrants` go by their labels. Its figures are from games 0 up to `games` of its seed. */
export type BaselineEntry = Omit<z.output<typeof entry>, 'rules'> & { readonly rules: unknown };

/** By scenario. */
export type Baseline = ReadonlyMap<string, BaselineEntry>;

/** A baseline that is there but makes no sense, which a full update may replace. */
export class DamagedBaseline extends InputError {
  constructor(cause: string) {
    super(`the baseline is damaged: ${cause}; restore it, or make a new one with "sim check --update"`);
  }
}

/** As `z.record`, which drops the name `__proto__`. */
const byName = <Value extends z.ZodType>(value: Value) =>
  z
    .custom<object>(isMapValue, 'must be a map of keys')
    .transform((map) => new Map<string, z.input<Value>>(Object.entries(map)))
    .pipe(z.map(z.string(), value))
    .transform((map) => Object.fromEntries(map));

const sample = z
  .strictObject({ mean: z.number(), deviation: z.number().min(0).optional(), count: z.int().min(0) })
  .refine(({ mean, deviation }) => deviation !== undefined || (mean >= 0 && mean <= 1), 'is not a rate from 0 to 1');

const entry = z.strictObject({
  game: z.string(),
  mode: z.string(),
  seats: z.int().min(1),
  seed: z.int().min(0),
  games: z.int().min(0),
  rules: z.string(),
  entrants: byName(z.object({ build: z.string(), strategy: z.string(), against: z.boolean().optional() })),
  figures: byName(sample),
});

const schema = z.strictObject({
  format: z.literal(BASELINE_FORMAT),
  scenarios: byName(entry),
  rules: byName(z.unknown()),
});

/** YAML's mark for the end of a document. Without it, a file cut short between lines would look sound. */
const END = '...';

export function readBaseline(file: string): Baseline {
  const text = readText(file);
  const format = Number(/^format: *(\d+)/m.exec(text)?.[1]);
  if (format > BASELINE_FORMAT) {
    throw new InputError(`${file} is in baseline format ${format}, newer than this balancelab reads; upgrade it`);
  }
  const { value, where } = parse(file, text);
  const parsed = schema.safeParse(value);
  if (!parsed.success) {
    const { path, message } = firstProblem(parsed.error.issues, value, undefined, 'key');
    throw new DamagedBaseline(`${where(path)}: ${message}`);
  }
  return new Map(
    Object.entries(parsed.data.scenarios).map(([name, stored]) => {
      const rules = valueAt(parsed.data.rules, [stored.rules]);
      if (rules === undefined) throw new DamagedBaseline(`${where(['scenarios', name])}: its rules are missing`);
      return [name, { ...stored, rules }];
    }),
  );
}

function parse(file: string, text: string): Source {
  if (!text.trimEnd().endsWith(`\n${END}`)) throw new DamagedBaseline(`${file} lacks its last line, "${END}"`);
  try {
    return parseYaml(file, text);
  } catch (error) {
    throw new DamagedBaseline(messageOf(error));
  }
}

/** Writes what `revise` gives. No other process writes meanwhile, so it may read the file and build on it. */
export async function reviseBaseline(file: string, revise: () => Baseline): Promise<Baseline> {
  let lock: Lock | undefined;
  try {
    lock = await Lock.takeBeside(behindLinks(file));
    const baseline = revise();
    writeWhole(behindLinks(file), textOf(baseline));
    return baseline;
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`cannot write ${file}: ${systemCause(error)}`);
  } finally {
    lock?.release();
  }
}

/** Scenarios go in order of name, and equal rules are written once, under their game's name if that is free. */
function textOf(baseline: Baseline): string {
  const entries = [...baseline].sort(([a], [b]) => (a < b ? -1 : 1));
  const rules = new Map<string, unknown>();
  const scenarios = entries.map(([name, { game, mode, seats, seed, games, entrants, figures, rules: own }]) => {
    const equal = [...rules].find(([, each]) => JSON.stringify(each) === JSON.stringify(own));
    const key = equal?.[0] ?? (rules.has(game) ? `${game} in ${name}` : game);
    rules.set(key, own);
    return [name, { game, mode, seats, seed, games, rules: key, entrants, figures }] as const;
  });
  const contents = { format: BASELINE_FORMAT, scenarios: new Map(scenarios), rules };
  const document = new Document(contents, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      // Bare, it would be read as YAML's key for merging.
      if (node.value === '<<') node.type = 'QUOTE_DOUBLE';
    },
    Map(_, node) {
      node.flow = node.items.every(({ value }) => isScalar(value));
    },
    Seq(_, node) {
      node.flow = node.items.every(isScalar);
    },
  });
  const heading = '# Written by "sim check --update". Commit it, and do not edit it.';
  return `${heading}\n${document.toString({ lineWidth: 0 })}${END}\n`;
}
