import { visible } from '../../files/text.js';
import { caveatOf, describeChange, percent, percentWithRange, rulesInWords, titleOf } from '../../reports/format.js';
import { bold, dim, lines, paragraphs, type Section, section, table, warningLines } from '../../reports/terminal.js';
import {
  changesHeading,
  gamesInWords,
  HEADINGS,
  notPerfectInWords,
  practiceInWords,
  signedPoints,
  withPlaces,
} from '../../training/headings.js';
import type { Training } from '../../training/result.js';
import { duration } from '../progress.js';

const MOST_RANKED = 20;

/** `play` is the command that plays it. */
export function printTraining(training: Training, play: string): string {
  const { conclusions, description, file } = training;
  const sentences = (all: readonly string[]): string => visible(lines(...all));
  return paragraphs(
    lines(bold(conclusions.strength), heading(training)),
    warningLines(training.warnings),
    scores(training),
    section(HEADINGS.habits, sentences(conclusions.habits)),
    ranking(training),
    section(changesHeading(training), sentences(conclusions.changes)),
    section(HEADINGS.broken, sentences(conclusions.broken)),
    caveatOf(description),
    `Wrote ${file}. Play it with: ${play}`,
  );
}

function heading(training: Training): string {
  const { description, mode, ruleChanges, seconds, seed } = training;
  return lines(
    `${titleOf(description.title, mode)}, under ${rulesInWords(ruleChanges.map(describeChange))}.`,
    dim(`${practiceInWords(training)}: seed ${seed}, ${duration(seconds)}. Ranges are 95% intervals.`),
  );
}

function scores(training: Training): string {
  const { against, instead, seats } = training;
  const row = (each: Training['against'][number]): string[] => [
    each.strategy,
    percentWithRange(each.score, each),
    dim(gamesInWords(each, training)),
  ];
  const perfect = notPerfectInWords(training);
  return paragraphs(
    seats === 1
      ? undefined
      : section(HEADINGS.against, lines(table('lrl', undefined, against.map(row)), perfect && dim(perfect))),
    instead.length < 2 ? undefined : section(HEADINGS.instead, table('lrl', undefined, instead.map(row))),
  );
}

function ranking({ ranking: all, usual }: Training): Section {
  if (all.length === 0) return undefined;
  const rows = withPlaces(all).map((shift) => [
    `${shift.place}`,
    shift.label,
    percent(shift.learned),
    percent(shift.usual),
    `${shift.usualPlace}`,
    `${signedPoints(shift.change)}${shift.significant ? ' ●' : '  '}`,
  ]);
  const shown =
    rows.length > MOST_RANKED ? [...rows.slice(0, MOST_RANKED / 2), ['', '…'], ...rows.slice(-MOST_RANKED / 2)] : rows;
  return lines(
    table('rlrrrr', ['#', 'Entrant', 'As learned', `As ${usual}`, '#', 'Change  '], shown),
    dim('In each column, the whole field plays alike. ● marks a change beyond noise, in points.'),
  );
}
