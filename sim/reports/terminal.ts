import Table from 'cli-table3';
import colours from 'picocolors';
import type { Rate } from '../stats/intervals.js';
import { percent, percentRange } from './format.js';

/** Colour is for terminals only. The library would also use it in CI logs and, on Windows, in files. */
const coloured = !process.env.NO_COLOR && (process.stdout.isTTY === true || Boolean(process.env.FORCE_COLOR));

export const { bold, dim, cyan, yellow } = colours.createColors(coloured && process.env.TERM !== 'dumb');

const EDGES = ['top', 'top-mid', 'top-left', 'top-right', 'bottom', 'bottom-mid', 'bottom-left', 'bottom-right'];
const RULES = ['left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid'];
const NO_BORDERS = { ...Object.fromEntries([...EDGES, ...RULES].map((part) => [part, ''])), middle: '  ' };

type Rows = readonly (readonly string[])[];

/** A heading and its body, or nothing to print. */
export type Section = string | undefined;

/** Columns with no borders. `align` has a letter for each column: `l` or `r`. */
export function table(align: string, head: readonly string[] | undefined, rows: Rows): string {
  const laidOut = new Table({
    chars: NO_BORDERS,
    colAligns: [...align].map((letter) => (letter === 'r' ? 'right' : 'left')),
    style: { 'padding-left': 0, 'padding-right': 0, head: [], border: [] },
  });
  if (head !== undefined) laidOut.push(head.map((title) => (title === '' ? '' : dim(title))));
  for (const row of rows) laidOut.push([...row]);
  return laidOut.toString().replace(/ +$/gm, '');
}

const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

/** A bar that is `width` characters long at a share of 1. */
export function bar(share: number, width = 20): string {
  const eighths = Math.round(share * width * 8);
  return eighths === 0 ? '' : cyan('█'.repeat(eighths >> 3) + EIGHTHS[eighths % 8]);
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

/** A heading over an indented body, or nothing if there is no body. */
export function section(heading: string, body: string | undefined | null): Section {
  return body ? `${bold(heading)}\n${indent(body)}` : undefined;
}

export function paragraphs(...parts: readonly (string | undefined | null)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function lines(...parts: readonly (string | undefined | null)[]): string {
  return parts.filter(Boolean).join('\n');
}

/** A table under a heading,  or nothing if it has no rows. */
export function tableSection(heading: string, align: string, head: readonly string[], rows: Rows): Section {
  return rows.length === 0 ? undefined : section(heading, table(align, head, rows));
}

export const warningLines = (warnings: readonly string[]): string =>
  lines(...warnings.map((each) => yellow(`Warning: ${each}`)));

export function shareRow({ label, rate, low, high }: Rate & { readonly label: string }): string[] {
  return [label, percent(rate), bar(rate ?? 0), percentRange({ low, high })];
}

const WIDTH = 116;

/** Breaks at spaces, but keeps a range on the line of its figure. */
export function wrapped(text: string, hanging: string): string {
  const rows: string[] = [];
  for (const word of text.match(/\S+(?: \([−\d][^)]*\)\S*)?/g) ?? []) {
    const last = rows.length - 1;
    if (last >= 0 && rows[last].length + word.length < WIDTH) rows[last] += ` ${word}`;
    else rows.push(last < 0 ? word : hanging + word);
  }
  return rows.join('\n');
}
