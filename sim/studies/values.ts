// The values of a `--vary` or an `--only`.

import { range } from '../api/dice.js';
import { refuse } from '../base/errors.js';
import { parseYaml } from '../files/data-files.js';

const NUMBER = String.raw`\s*([+-]?(?:\d+(?:\.\d+)?|\.\d+))\s*`;
const RANGE = new RegExp(`^${NUMBER}\\.\\.${NUMBER}(?::${NUMBER})?$`);
const MOST_VALUES = 10_000;

/** Reads `1..5`, `0..1:0.25` and `a,b,c`, or a list of them. Values are YAML. `where` is what messages blame. */
export function parseValues(text: string, where: string): unknown[] {
  const items = parseYaml(where, `[${text}]`).value as unknown[];
  const values = items.flatMap((item) =>
    typeof item === 'string' && item.includes('..') ? rangeOf(item, where) : [item],
  );
  if (values.length === 0) refuse(where, 'there are no values; write them as 1..5 or a,b,c');
  const met = new Set<string>();
  for (const value of values.map((each) => JSON.stringify(each))) {
    if (met.has(value)) refuse(where, `${value} is given twice`);
    met.add(value);
  }
  return values;
}

function rangeOf(text: string, where: string): number[] {
  const match = RANGE.exec(text) ?? refuse(where, 'write a range as FROM..TO or FROM..TO:STEP');
  const [from, to, step] = [match[1], match[2], match[3] ?? '1'].map(Number);
  if (to < from) refuse(where, `the range ${text} is empty; put the lower end first`);
  if (step <= 0) refuse(where, 'the step must be more than 0');
  if (match[3] === undefined && !(Number.isInteger(from) && Number.isInteger(to))) {
    refuse(where, `a range of fractions needs a step, as in ${text}:0.1`);
  }
  // Counted in the smallest decimal place that is written, so that 0.1 + 0.2 is 0.3.
  const scale = 10 ** Math.max(...match.slice(1).map((number) => number?.split('.')[1]?.length ?? 0));
  const [first, last, stride] = [from, to, step].map((number) => Math.round(number * scale));
  const count = Math.floor((last - first) / stride) + 1;
  if (!(count <= MOST_VALUES)) refuse(where, `the range ${text} has too many values; give it a step, as in 0..100:10`);
  return range(count).map((place) => (first + place * stride) / scale);
}
