// The library gives some cells as empty that are not so on screen. An empty cell would pass for "no", or for a default.
import { LIMITS } from '../limits.js';
import { NO_RESULT } from './cells.js';

const CELL = /<c ([^<>]*?)(?:\/>|>((?:[^<]|<(?!\/?c[ >]))*)<\/c>)/g;
const MERGED = /<mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"/g;

/** A sheet's XML, with a failed formula as its text, and a cell that is merged downwards in each of its rows. */
export function asShown(xml: string): string {
  const topOf = mergedDown(xml);
  const tops = new Map([...topOf.values()].map((top) => [top, '']));
  return xml.replace(CELL, (_, attributes: string, contents: string = '') => {
    const address = /\br="(\w+)"/.exec(attributes)?.[1] ?? '';
    const copy = tops.get(topOf.get(address) ?? '')?.replace(/\br="\w+"/, `r="${address}"`);
    const hasNoResult = /<f\b/.test(contents) && !/<v>[^<]|<is>/.test(contents) && !attributes.includes('t="str"');
    const cell = hasNoResult
      ? `<c r="${address}" t="str"><v>${NO_RESULT}</v></c>`
      : `<c ${attributes.replace('t="e"', 't="str"')}>${contents}</c>`;
    if (tops.has(address)) tops.set(address, cell);
    return copy || cell;
  });
}

/** By the address of a cell that a merged one covers, the address of that one. */
function mergedDown(xml: string): Map<string, string> {
  const topOf = new Map<string, string>();
  for (const [, column, first, last] of xml.matchAll(MERGED)) {
    const end = Math.min(Number(last), LIMITS.table.rows);
    for (let row = Number(first) + 1; row <= end; row++) topOf.set(`${column}${row}`, `${column}${first}`);
  }
  return topOf;
}
