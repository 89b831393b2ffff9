// How the findings are laid out, in the terminal and on a page alike. It imports no analysis, so pages can bundle it.
import { listed } from '../format.js';
import type { Findings } from './findings.js';

export type TopicName = Exclude<keyof Findings, 'identical'>;

const HEADINGS: Readonly<Record<TopicName, string>> = {
  dominance: 'Dominant and dominated',
  counters: 'Counters',
  cycles: 'Cycles',
  mix: 'What rational players would pick',
  statWorth: 'What a point is worth',
  rareActions: 'Hardly used actions',
  pacing: 'Pacing',
};
const MOST_COPIES_NAMED = 6;

/** The topics to show, in order. Where several can only say the same thing, the first speaks for all. */
export function outlineOf(findings: Findings): { name: TopicName; heading: string }[] {
  const names = Object.keys(HEADINGS) as TopicName[];
  const opening = (name: TopicName): string => findings[name].sentences[0];
  return names
    .filter((name) => names.find((other) => opening(other) === opening(name)) === name)
    .map((name) => ({ name, heading: HEADINGS[name] }));
}

export function poolingNote({ identical }: Findings): string | undefined {
  if (identical.length === 0) return undefined;
  const few = identical.flat().length <= MOST_COPIES_NAMED;
  const who = few ? identical.map((labels) => listed(labels)).join('; ') : `${identical.flat().length} in all`;
  return `Identical entrants are pooled, and go by the first one's name: ${who}.`;
}
