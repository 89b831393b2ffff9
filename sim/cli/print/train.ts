import { withCommas } from '../../base/numbers.js';
import { visible } from '../../files/text.js';
import {
  caveatOf,
  counted,
  describeChange,
  listed,
  percent,
  percentWithRange,
  rulesInWords,
  titleOf,
} from '../../reports/format.js';
import { bold, dim, lines, paragraphs, type Section, section, table, warningLines } from '../../reports/terminal.js';
import type { StrategyScore, Training } from '../../training/result.js';
import { duration } from '../progress.js';

const MOST_RANKED = 20;

/** `play` is the command that plays it. */
export function printTraining(training: Training, play: string): string {
  const { conclusions, description, usual, file } = training;
  const sentences = (all: readonly string[]): string => visible(lines(...all));
  return paragraphs(
    lines(bold(conclusions.strength), heading(training)),
    warningLines(training.warnings),
    scores(training),
    section('How it plays', sentences(conclusions.habits)),
    ranking(training),
    section(
      `What changes when ${training.isOpposed ? 'the field plays' : 'all play'} as learned, and not as ${usual}`,
      sentences(conclusions.changes),
    ),
    section('Is the game broken?', sentences(conclusions.broken)),
    caveatOf(description),
    `Wrote ${file}. Play it with: ${play}`,
  );
}

function heading({ description, mode, ruleChanges, decisions, sparring, seconds, seed }: Training): string {
  const company = sparring.length === 0 ? 'none of the game’s strategies' : listed(sparring);
  return lines(
    `${titleOf(description.title, mode)}, under ${rulesInWords(ruleChanges.map(describeChange))}.`,
    dim(
      `It practised ${withCommas(decisions)} decisions, with ${company}: seed ${seed}, ${duration(seconds)}. Ranges are 95% intervals.`,
    ),
  );
}

function scores({ against, instead, seats, description, whyNotPerfect }: Training): string {
  const row = ({ strategy, score, games, ...interval }: StrategyScore & { among?: readonly string[] }): string[] => [
    strategy,
    percentWithRange(score, interval),
    dim(counted(games, description.noun) + (interval.among ? `, of ${listed(interval.among)} only` : '')),
  ];
  const perfect = whyNotPerfect && dim(`It was not measured against perfect play, as ${whyNotPerfect}.`);
  return paragraphs(
    seats === 1 ? undefined : section('Its score against', lines(table('lrl', undefined, against.map(row)), perfect)),
    instead.length < 2
      ? undefined
      : section('What others score in its place', table('lrl', undefined, instead.map(row))),
  );
}

function ranking({ ranking: all, usual }: Training): Section {
  if (all.length === 0) return undefined;
  const before = all.toSorted((a, b) => b.usual - a.usual);
  const rows = all.map((shift, place) => [
    `${place + 1}`,
    shift.label,
    percent(shift.learned),
    percent(shift.usual),
    `${before.indexOf(shift) + 1}`,
    `${shift.change < 0 ? '−' : '+'}${Math.abs(100 * shift.change).toFixed(1)}${shift.significant ? ' ●' : '  '}`,
  ]);
  const shown =
    rows.length > MOST_RANKED ? [...rows.slice(0, MOST_RANKED / 2), ['', '…'], ...rows.slice(-MOST_RANKED / 2)] : rows;
  return lines(
    table('rlrrrr', ['#', 'Entrant', 'As learned', `As ${usual}`, '#', 'Change  '], shown),
    dim('In each column, the whole field plays alike. ● marks a change beyond noise, in points.'),
  );
}
