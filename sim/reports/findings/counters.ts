import { range } from '../../api/dice.js';
import { groupBy } from '../../base/key-paths.js';
import { byScore, firstFew, listed, withinNoiseOf } from '../format.js';
import type { ChoiceComparison } from './evidence.js';
import { abridged, type Finding, type FindingKind, highest, NOTHING_TO_COMPARE, only } from './evidence.js';
import { beats, gapBetween, type MatchupResult, noteOn, type Payoffs, resultOf, resultText } from './payoffs.js';

/** The figures are the counter's, against the entrant. */
interface Counter extends MatchupResult {
  readonly entrant: string;
  readonly counter: string;
}

export interface Counters extends Finding {
  /** The best answer to each entrant, or to each opponent, that has one beyond noise. */
  readonly best: readonly Counter[];
  /** Against each opponent, the entrant that did best, and those within noise of it. Empty within a field. */
  readonly answers: readonly (Counter & { readonly close: readonly string[] })[];
  /** Where an entrant beats one that is stronger over the whole field, both beyond noise. From the surest. */
  readonly upsets: readonly Counter[];
}

export const COUNTERS: FindingKind<Counters> = {
  heading: 'Counters',
  find: ({ comparison }) => (comparison ? countersOf(comparison) : noCounters(NOTHING_TO_COMPARE)),
};

const noCounters = (why: string): Counters => ({ ...only(why), best: [], answers: [], upsets: [] });

function countersOf(comparison: ChoiceComparison): Counters {
  const { payoffs } = comparison;
  if (payoffs.seats === 1) return noCounters('A game for one has no counters.');
  if (payoffs.unopposed) return noCounters('The sides win and lose together, so none counters another.');
  return payoffs.mutual ? withinField(comparison) : toOpponents(payoffs);
}

function counterOf({ rows, columns, cells }: Payoffs, row: number, column: number): Counter {
  return { entrant: columns[column].label, counter: rows[row].label, ...resultOf(cells[row][column]) };
}

function withinField({ payoffs, strengths }: ChoiceComparison): Counters {
  const { rows, cells, z } = payoffs;
  const everyone = range(rows.length);
  const beatenBy = everyone.map((column) => everyone.filter((row) => beats(payoffs, row, column)));
  const answerTo = (column: number): number => highest(beatenBy[column], (row) => cells[row][column].score);
  const best = everyone
    .filter((column) => beatenBy[column].length > 0)
    .map((column) => counterOf(payoffs, answerTo(column), column));
  if (best.length === 0) return noCounters('No entrant beats another beyond noise.');

  const upsets = everyone
    .flatMap((column) =>
      beatenBy[column]
        .filter((row) => strengths.clearlyAbove(rows[column], rows[row], z))
        .map((row) => counterOf(payoffs, row, column)),
    )
    .sort((a, b) => b.low - a.low);
  const unbeaten = rows.filter((_, row) => beatenBy[row].length === 0).map(({ label }) => label);
  const upsetSentence = (each: Counter): string =>
    `${each.counter} beats ${each.entrant} with ${resultText(payoffs, each)}, though it is the weaker over the field.`;
  const opening =
    unbeaten.length === 0
      ? 'Every entrant has a counter.'
      : `Nothing beats ${listed(firstFew(unbeaten), 'or')} beyond noise.`;
  const sentences = [opening, ...answerSentences(payoffs, best), ...abridged(upsets.map(upsetSentence))];
  const note = noteOn(payoffs, 'The top counter is the one that did best against it; others may do as well.');
  return { sentences, note, best, answers: [], upsets };
}

function answerSentences(payoffs: Payoffs, best: readonly Counter[]): string[] {
  const groups = [...groupBy(best, ({ counter }) => counter).values()].map(byScore);
  const sentences = groups
    .sort((a, b) => b.length - a.length)
    .map(([widest, ...rest]) => {
      const result = resultText(payoffs, widest);
      if (rest.length === 0) return `${widest.counter} is the top counter to ${widest.entrant}, with ${result}.`;
      const whom =
        rest.length > 2 ? `${rest.length + 1} entrants` : listed([widest, ...rest].map((each) => each.entrant));
      return `${widest.counter} is the top counter to ${whom}; of these, it did best against ${widest.entrant}, with ${result}.`;
    });
  return abridged(sentences);
}

function toOpponents(payoffs: Payoffs): Counters {
  const { rows, columns, cells, apart } = payoffs;
  const rowsMeeting = (column: number): number[] => range(rows.length).filter((row) => !apart[row][column]);
  const contested = range(columns.length).filter((column) => rowsMeeting(column).length > 1);
  if (contested.length === 0) return noCounters(`No two entrants can meet one opponent, since ${payoffs.whyApart}.`);
  const answers = contested.map((column) => {
    const everyone = rowsMeeting(column);
    const row = highest(everyone, (each) => (cells[each][column].games > 0 ? cells[each][column].score : -1));
    const close = everyone.filter((other) => other !== row && gapBetween(payoffs, row, other, column).low <= 0);
    return { ...counterOf(payoffs, row, column), close: close.map((other) => rows[other].label) };
  });
  const sentences = answers.map((answer, place) => {
    const { entrant, counter, close } = answer;
    if (close.length === rowsMeeting(contested[place]).length - 1)
      return `Against ${entrant}, no entrant stands out beyond noise.`;
    return `Against ${entrant}, ${counter} does best, with ${resultText(payoffs, answer)}${withinNoiseOf(close)}.`;
  });
  const best = answers.flatMap(({ close, ...counter }) => (close.length === 0 ? [counter] : []));
  return { sentences: abridged(sentences), note: noteOn(payoffs, ''), best, answers, upsets: [] };
}
