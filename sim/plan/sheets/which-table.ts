import { parse } from 'node:path';
import { isSlipFor, loose, wordsOf } from '../spelling.js';
import { advice } from '../suggest.js';
import type { Block } from './blocks.js';
import { keyOf, ownHeadings } from './columns.js';
import { refuse, textOf } from './sheet.js';
import type { TableShape } from './table-shapes.js';

/** The one table that some text names by the last part of its key: `Pin table`, `house-ropes`, `Double team`. */
export function tableNamed(text: string, shapes: readonly TableShape[]): TableShape | undefined {
  const exact = shapes.filter(({ key }) => loose(key) === loose(text));
  if (exact.length === 1) return exact[0];
  const words = wordsOf(text);
  const isSaid = (part: string): boolean =>
    wordsOf(part).every((word) => words.includes(word)) || words.includes(wordsOf(loose(part))[0]);
  const named = shapes.filter(({ path }) => isSaid(path[path.length - 1]));
  if (new Set(named.map(({ path }) => path.at(-1))).size > 1) return undefined;
  // `opponents` is not `season.opponents`, but `season opponents` is.
  return onlyBest(named, ({ path }) => path.filter(isSaid).length - path.length / 100);
}

/** The table that a block is: by its title, its sheet's name or its file's name, or else by its columns alone. */
export function whichTable(block: Block, shapes: readonly TableShape[], all: readonly Block[]): TableShape {
  const { header, titles, sheet } = block;
  const share = (shape: TableShape): number => shareOfColumns(block, shape);
  const best = Math.max(0, ...shapes.map(share));
  if (best === 0) {
    const choices = ['"key, value"', ...shapes.map(({ key }) => key)].join(', ');
    refuse(header.where, `these are not the columns of any table of this game: ${choices}`);
  }
  const fitting = shapes.filter((shape) => share(shape) >= best / 2);
  const [byTitle] = titles.flatMap((title) => tableNamed(title, fitting) ?? []);
  const fileName = parse(sheet.file).name;
  const aloneOnSheet = all.every((other) => other === block || other.sheet !== sheet);
  const names = [aloneOnSheet && sheet.name, all.length === 1 && fileName].filter((name) => typeof name === 'string');
  const [byName] = names.flatMap((name) => tableNamed(name, fitting) ?? []);
  // A copy of one table, renamed to be another, still has the old title.
  if (byTitle !== undefined && byName !== undefined && byTitle !== byName) {
    const place = sheet.name === undefined ? 'file' : 'sheet or file';
    refuse(header.where, `the title says that this is ${byTitle.key}, but the ${place} is named ${byName.key}`);
  }
  const keys = fitting.map(({ key }) => key);
  const hint = advice(titles[0] ?? sheet.name ?? fileName, keys).replace('choose from', 'it could be');
  return (
    byTitle ??
    byName ??
    onlyBest(fitting, share) ??
    refuse(
      header.where,
      `say which table this is, in a line above the header or in the name of the file or sheet${hint}`,
    )
  );
}

/** How much of a table a header has. A misspelt column counts for half. */
export function shareOfColumns({ header }: Block, { columns }: TableShape): number {
  const headings = header.cells.map(textOf);
  const credit = (column: string): number => {
    if (headings.some((heading) => keyOf(heading, new Map(ownHeadings([column]))))) return 1;
    return headings.some((heading) => isSlipFor(heading, column)) ? 0.5 : 0;
  };
  return [...columns.keys()].reduce((sum, column) => sum + credit(column), 0) / columns.size;
}

export function onlyBest<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const best = Math.max(...items.map(score));
  const top = items.filter((item) => score(item) === best);
  return top.length === 1 ? top[0] : undefined;
}
