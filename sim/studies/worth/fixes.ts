// From a finding to a search that could mend it: what to ask of `tune`, and which numbers to let it move.
import { isMapValue, pathOf, valueAt } from '../../base/key-paths.js';
import { isCost, rowKeyOf } from '../../worth/tables.js';
import { type Evidence, isMustFor, pricesOf, thresholdsAt } from './findings.js';
import { endsOf } from './groups.js';
import type { FindingKind, Fix, OptionWorth, WorthFinding } from './result.js';

/** Each option's worth is measured under every set of rules tried, so a long list is mended a few at a time. */
const MOST_MENDED = 3;
/** A whole number may move by half of itself, and at least this far. */
const STEPS = 2;
/** A larger number, or a fraction, is tried at a few multiples of itself. */
const MOST_IN_WHOLE_STEPS = 20;
const SCALES = [0.5, 0.75, 1.25, 1.5];

export function fixOf({ kinds: [kind], options: labels }: WorthFinding, evidence: Evidence): Fix {
  const named = evidence.options.filter(({ label }) => labels.includes(label));
  // To weaken the stronger of a combination weakens the pair. Of two stand-ins, the first is the one not missed.
  const candidates = kind === 'standIn' ? named.filter(({ label }) => label === labels[0]) : named;
  const mended = candidates.slice(0, kind === 'combination' ? 1 : MOST_MENDED);
  return {
    targets: mended.map((option) => `worth: ${asText(option.label)}, ${limitsOf(kind, option, evidence)}`),
    vary: [
      ...new Set((kind === 'combination' ? named : mended).flatMap(({ label }) => rangesOf(evidence.rules, label))),
    ],
  };
}

/** In quotes, unless YAML would read it as the same text without them. */
const asText = (label: string): string =>
  /^[a-z]+( [a-z\d]+)*$/i.test(label) && !/^(true|false|null)$/i.test(label) ? label : JSON.stringify(label);

/** To the nearest half point, or tenth below one point. */
function asLimit(share: number): string {
  const parts = Math.abs(share) < 0.01 ? 10 : 2;
  return `${Math.round(100 * parts * share) / parts}%`;
}

function limitsOf(kind: FindingKind, option: OptionWorth, evidence: Evidence): string {
  const { must, matters, trap } = thresholdsAt(evidence.score);
  const priced = pricesOf(evidence).flatMap(({ options }) => options);
  const usual = Math.max(0, priced.find(({ label }) => label === option.label)?.usual ?? 0);
  const ends = endsOf(option.groups);
  if (kind === 'uneven' && ends !== undefined) {
    const limit = isMustFor(ends[0]) ? `max: ${asLimit(thresholdsAt(ends[0].score).must)}` : `min: ${asLimit(-trap)}`;
    return `${ends[0].by}: every, ${limit}`;
  }
  if (kind === 'must') return `max: ${asLimit(must)}`;
  if (kind === 'combination') return `max: ${asLimit(option.worth / 2)}`;
  if (kind === 'underpriced') {
    const halfway = (usual + option.worth) / 2;
    return `max: ${asLimit(usual + matters < must ? Math.min(must, halfway) : halfway)}`;
  }
  // With no floor above 0, an option that nobody takes would pass; with no ceiling, a trap could become a must.
  const floor = kind === 'overpriced' ? Math.max(trap, (usual + option.worth) / 2) : trap;
  return `min: ${asLimit(floor)}, max: ${asLimit(Math.max(must, 2 * floor))}`;
}

/** The numbers of an option's row. Its cost alone may not do: nobody buys a starting card. */
function rangesOf(rules: unknown, label: string): string[] {
  const key = rowKeyOf(rules, label);
  const row = key === undefined ? undefined : valueAt(rules, pathOf(rules, key));
  if (!isMapValue(row)) return [];
  // A 0 is something that the option does not do, and how many there are of it is not what it does.
  return Object.entries(row).flatMap(([column, value]) =>
    typeof value !== 'number' || value === 0 || column === 'copies'
      ? []
      : `${key}.${column}=${rangeOf(value, isCost(column))}`,
  );
}

/** It keeps the value's sign, and only a cost may reach 0. */
function rangeOf(value: number, isPrice: boolean): string {
  const size = Math.abs(value);
  if (!Number.isInteger(value) || size > MOST_IN_WHOLE_STEPS) {
    const scaled = SCALES.map((scale) => value * scale);
    return scaled.map((each) => (Number.isInteger(value) ? Math.round(each) : Number(each.toPrecision(3)))).join(',');
  }
  const reach = Math.max(STEPS, Math.ceil(size / 2));
  const [least, most] = [Math.max(isPrice ? 0 : 1, size - reach), size + reach];
  return value > 0 ? `${least}..${most}` : `${-most}..${-least}`;
}
