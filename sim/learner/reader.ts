// Writes out the function that turns a decision into lists of rows, so that V8 sees one shape of object on each line.
import type { Hints, Seat } from '../api/contract.js';
import { groupBy } from '../base/key-paths.js';
import { bandOf, type Inputs } from './inputs.js';
import { type Block, BYTES, type Layout } from './network.js';
import { isEach, LONGEST_BAG, type Path, pathCode, ROOTS, STEP_HELPERS, stepCode, stepsOf } from './paths.js';

/**
 * Writes, from `at` on, a count and then the rows' places for the view, and the same for each option. It gives the end,
 * where it leaves 1 if the question `mixes`, and otherwise 0.
 */
export type Reader = (view: unknown, seat: Seat, options: readonly unknown[], at: number) => number;

/** The most that a reader writes for some blocks. */
export const mostRows = (blocks: readonly Block[]): number =>
  blocks.reduce((rows, { input }) => rows + LONGEST_BAG ** stepsOf(input.path).filter(isEach).length, 1);

/** Up to here, text is compared with each value in turn, which is faster than a map. */
const MOST_COMPARED = 6;
/** Up to here, a whole number's row is looked up in a list. */
const WIDEST_LOOKUP = 2048;

export function readerOf(inputs: Inputs, layout: Layout, rows: Int32Array, hints: Hints<never, never> = {}): Reader {
  const tables: unknown[] = [];
  const table = (contents: unknown): string => `table${tables.push(contents) - 1}`;
  let variables = 0;

  function rowCode({ input, at, width }: Block, value: string): string {
    const place = (row: number): number => (at + row * width) * BYTES;
    if ('values' in input) {
      const { values } = input;
      if (values.length > MOST_COMPARED)
        return `${table(new Map(values.map((each, row) => [each, place(1 + row)])))}.get(${value}) ?? ${place(0)}`;
      return `${values.map((each, row) => `${value} === ${JSON.stringify(each)} ? ${place(1 + row)} : `).join('')}${place(0)}`;
    }
    const { bands } = input;
    const [low, high, stride] = [bands[0], bands[bands.length - 1], width * BYTES];
    const held = `(${value} > ${low} ? ${value} < ${high} ? ${value} - ${low < 0 ? `(${low})` : low} | 0 : ${high - low} : 0)`;
    const isWhole = bands.every(Number.isInteger) && high - low < WIDEST_LOOKUP;
    const lookup = (): Int32Array =>
      Int32Array.from({ length: high - low + 1 }, (_, by) => place(1 + bandOf(bands, low + by)));
    const row = !isWhole
      ? `${place(1)} + ${stride} * bandOf(${table(Float64Array.from(bands))}, ${value})`
      : high - low === bands.length - 1
        ? `${place(1)} + ${stride} * ${held}`
        : `${table(lookup())}[${held}]`;
    return `typeof ${value} === 'number' ? ${row} : ${place(0)}`;
  }

  /** Paths that start alike share those steps. */
  function branchCode(blocks: readonly Block[], depth: number, from: string): string {
    const ended = blocks.filter(({ input }) => input.path.length === depth);
    const onward = blocks.filter(({ input }) => input.path.length > depth);
    const branches = [...groupBy(onward, ({ input }) => JSON.stringify(input.path[depth])).values()].map((alike) => {
      const [step, to] = [alike[0].input.path[depth], `value${variables++}`];
      const inner = branchCode(alike, depth + 1, to);
      if (!isEach(step)) return `{ const ${to} = ${stepCode(step, from)}; ${inner} }`;
      return `if (typeof ${from} === 'object' && ${from} !== null)
        for (let place = Math.max(0, ${from}.length - ${LONGEST_BAG}); place < ${from}.length; place++) {
          const ${to} = ${from}[place]; if (${to} !== null) { ${inner} } }`;
    });
    return [...ended.map((block) => `rows[at++] = ${rowCode(block, from)};`), ...branches].join('\n');
  }

  const uses = (blocks: readonly Block[], root: Path[0]): Block[] =>
    blocks.filter(({ input }) => input.path[0] === root);
  const listCode = (blocks: readonly Block[]): string =>
    `const start = at++; ${ROOTS.map((root) => branchCode(uses(blocks, root), 1, root)).join('')}
    rows[start] = at - start - 1;`;
  const hintCode = (blocks: readonly Block[], root: Path[0], call: string): string =>
    uses(blocks, root).length > 0 ? `const ${root} = ${call};` : '';

  // A function for each question, since V8 does not optimise one that is very long.
  const questions = layout.options.map(
    (blocks, question) => `const question${question} = (view, seat, options, at) => {
      for (let index = 0; index < options.length; index++) {
        const option = options[index];
        ${hintCode(blocks, 'optionHints', 'own.option?.(view, option, seat)')}
        ${listCode(blocks)}
      }
      rows[at] = ${+inputs.questions[question].mixes};
      return at;
    };`,
  );
  const asked = inputs.asking && pathCode(inputs.asking);
  const cases = inputs.questions.map(
    (each, question) =>
      `${question === 0 ? 'default' : `case ${JSON.stringify(each.asked)}`}: return question${question}(view, seat, options, at);`,
  );
  const body = `return (view, seat, options, at) => {
    ${hintCode(layout.view, 'hints', 'own.view?.(view, seat)')}
    ${listCode(layout.view)}
    switch (${asked}) { ${cases.join('\n')} }
  };`;
  const source = `const seats = ${Number(inputs.seats)}; const [${tables.map((_, place) => `table${place}`)}] = tables;
    ${STEP_HELPERS} ${questions.join('\n')} ${body}`;
  return new Function('rows', 'tables', 'bandOf', 'own', source)(rows, tables, bandOf, hints);
}
