// How the findings are laid out, in the terminal and on a page alike. It imports no analysis, so pages can bundle it.
import { listed } from '../format.js';
import type { FindingName, Findings } from './findings.js';

const MOST_COPIES_NAMED = 6;

/** The findings to show, in order. Where several can only say the same thing, the first speaks for all. */
export function outlineOf(findings: Findings): FindingName[] {
  const names = Object.keys(findings).filter((key) => key !== 'identical') as FindingName[];
  const opening = (name: FindingName): string => findings[name].sentences[0];
  return names.filter((name) => names.find((other) => opening(other) === opening(name)) === name);
}

export function poolingNote({ identical }: Findings, alike: boolean): string | undefined {
  if (alike || identical.length === 0) return undefined;
  const few = identical.flat().length <= MOST_COPIES_NAMED;
  const who = few ? identical.map((labels) => listed(labels)).join('; ') : `${identical.flat().length} in all`;
  return `Identical entrants are pooled, and go by the first one's name: ${who}.`;
}
