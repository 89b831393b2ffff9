// The library gives some cells as empty that are not so on screen. An empty cell would pass for "no", or for a default.
import { NO_RESULT } from './cells.js';

const CELL = /<c ([^<>]*[^<>/])>((?:[^<]|<(?!\/?c[ >]))*)<\/c>/g;
const MERGED = /<mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"/g;

/** A is 1, and AA is 27. */
export function columnNumber(letters: string): number {
  return [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
}

/** A sheet's XML, with text in place of each formula that failed or has no result. */
export function withFaultsAsText(xml: string): string {
  return xml.replace(CELL, (_, attributes: string, contents: string) => {
    const hasNoResult = /<f\b/.test(contents) && !/<v>[^<]|<is>/.test(contents) && !attributes.includes('t="str"');
    if (hasNoResult) return `<c ${attributes.replace(/\bt="\w+"/, '')} t="str"><v>${NO_RESULT}</v></c>`;
    return `<c ${attributes.replace('t="e"', 't="str"')}>${contents}</c>`;
  });
}

/** Repeats in each of its rows a cell that the sheet's XML merges downwards. */
export function fillMerged(rows: unknown[][], xml: string): void {
  for (const [, letters, first, last] of xml.matchAll(MERGED)) {
    const column = columnNumber(letters) - 1;
    const value = rows[Number(first) - 1]?.[column];
    if (value !== undefined) for (const row of rows.slice(Number(first), Number(last))) row[column] = value;
  }
}
