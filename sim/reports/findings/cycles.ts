import { range } from '../../api/dice.js';
import { abridged, type Finding, type FindingKind, highest, NOTHING_TO_COMPARE, only } from './evidence.js';
import { beats, type MatchupResult, noteOn, type Payoffs, resultOf, resultText } from './payoffs.js';

const CYCLES_TOLD = 3;

interface CycleLink extends MatchupResult {
  readonly winner: string;
  readonly loser: string;
}

export interface Cycles extends Finding {
  /** A shortest cycle through each entrant that is in one, without repeats. From the surest. */
  readonly found: readonly (readonly CycleLink[])[];
}

export const CYCLES: FindingKind<Cycles> = {
  heading: 'Cycles',
  find: ({ comparison }) => (comparison ? cyclesOf(comparison.payoffs) : noCycles(NOTHING_TO_COMPARE)),
};

const noCycles = (why: string): Cycles => ({ ...only(why), found: [] });

function cyclesOf(payoffs: Payoffs): Cycles {
  const { rows, cells, mutual } = payoffs;
  if (!mutual) return noCycles('The entrants are not compared with each other head to head, so there are no cycles.');
  if (rows.length < 3) return noCycles('A cycle takes three different entrants.');
  const everyone = range(rows.length);
  const victims = everyone.map((row) =>
    everyone.filter((other) => beats(payoffs, row, other)).sort((a, b) => cells[row][b].low - cells[row][a].low),
  );
  const distinct = new Map(everyone.flatMap((row) => shortestCycle(victims, row)).map((cycle) => [`${cycle}`, cycle]));
  const linksOf = (cycle: readonly number[]): CycleLink[] =>
    cycle.map((row, at) => {
      const next = cycle[(at + 1) % cycle.length];
      return { winner: rows[row].label, loser: rows[next].label, ...resultOf(cells[row][next]) };
    });
  const found = [...distinct.values()].map(linksOf).sort((a, b) => weakest(b).low - weakest(a).low);
  if (found.length === 0) return noCycles('No cycle, such as rock-paper-scissors, stands out beyond noise.');

  const sentenceOf = (links: readonly CycleLink[]): string => {
    const chain = links.map(({ loser }) => `beats ${loser}`).join(', which ');
    return `${links[0].winner} ${chain}; the closest of these is ${resultText(payoffs, weakest(links))}.`;
  };
  const note = noteOn(payoffs, 'Every link is beyond noise.');
  return { sentences: abridged(found.map(sentenceOf), CYCLES_TOLD), note, found };
}

const weakest = (links: readonly CycleLink[]): CycleLink => highest(links, ({ score }) => -score);

/** Breadth first. The cycle is turned to start at its lowest member, so that it reads the same from any. */
function shortestCycle(victims: readonly (readonly number[])[], start: number): number[][] {
  const paths = new Map([[start, [start]]]);
  for (const [last, path] of paths) {
    if (victims[last].includes(start)) {
      const first = path.indexOf(Math.min(...path));
      return [[...path.slice(first), ...path.slice(0, first)]];
    }
    for (const next of victims[last]) if (!paths.has(next)) paths.set(next, [...path, next]);
  }
  return [];
}
