import type { Change } from '../../reports/changes/changes.js';
import { type ChangeTexts, meanTexts, seen, shareTexts } from '../../reports/changes/wording.js';
import { capitalised, counted, percentWithRange } from '../../reports/format.js';
import type { Comparison } from '../../studies/compare/compare.js';
import { gapText } from '../../studies/compare/wording.js';
import type { Study } from '../../studies/study.js';
import { describeChange } from './report.js';
import { bold, dim, lines, paragraphs, section, table } from './style.js';

const MOST_RULES = 12;
/** A longer list shows only its two ends. */
const MOST_ROWS = 30;
const HEAD = ['Before', 'After', 'Change', '95% interval', ''];

export function printComparison(study: Study<Comparison>): string {
  return paragraphs(edit(study), scores(study), ...unmatched(study), gap(study), play(study), method(study));
}

function shortened(rows: readonly string[][], most: number): string[][] {
  const hidden = rows.length - most;
  if (hidden <= 0) return [...rows];
  return rows.toSpliced(most / 2, hidden, [dim(`… ${hidden} more`), ...rows[0].slice(1).fill('')]);
}

function row(each: Change, textsOf: (change: Change) => ChangeTexts): string[] {
  const { before, after, change, range } = textsOf(each);
  return [each.label, before, after, each.significant ? bold(change) : change, range, each.significant ? '●' : ''];
}

function edit({ rules }: Comparison): string | undefined {
  const changes = rules.map((change) => [describeChange(change)]);
  return section('The edit', lines(...shortened(changes, MOST_RULES).flat()));
}

function scores({ alike, entrants, seats }: Comparison): string | undefined {
  const ranked = entrants.toSorted((a, b) => b.change - a.change).map((each) => row(each, shareTexts));
  const rows = [...shortened(alike ? [] : ranked, MOST_ROWS), ...seats.map((each) => row(each, shareTexts))];
  return rows.length === 0
    ? undefined
    : section('Scores, with changes in points', table('lrrrrl', ['', ...HEAD], rows));
}

function unmatched(comparison: Comparison): (string | undefined)[] {
  return ['before', 'after'].map((wanted) => {
    const rows = comparison.unmatched
      .filter(({ side }) => side === wanted)
      .sort((a, b) => (b.score ?? 0) - (a.score ?? 0))
      .map((each) => [each.label, percentWithRange(each.score, each)]);
    return rows.length === 0
      ? undefined
      : section(`Only ${wanted}`, table('lr', undefined, shortened(rows, MOST_ROWS)));
  });
}

function gap({ gap: measured, noun }: Study<Comparison>): string | undefined {
  if (measured === null) return undefined;
  const rows = (['before', 'after'] as const).map((side) => {
    const each = measured[side];
    return [capitalised(side), gapText(each), `${each.best} over ${each.worst}`];
  });
  const note = dim(`Picked from the scores above, then measured on ${counted(measured.games, noun)} more a side.`);
  return section('From best to worst', lines(table('lrl', undefined, rows), note));
}

function play({ shares, measures }: Comparison): string | undefined {
  const rows = [
    ...seen(shares).map((each) => row(each, shareTexts)),
    ...seen(measures).map((each) => row(each, meanTexts)),
  ];
  return rows.length === 0 ? undefined : section('How it plays', table('lrrrrl', ['', ...HEAD], rows));
}

function method({ games, noun, narrowing, paired }: Study<Comparison>): string {
  const dice = paired ? 'on the same dice' : 'on other dice';
  const width = Math.round(100 * (narrowing ?? 0));
  const gain = width > 0 && width < 100 ? ` Pairing made the scores' intervals ${width}% as wide.` : '';
  return dim(
    lines(
      `${counted(games, noun)} a side, ${dice}.${gain}`,
      "● is beyond noise, by Holm's correction over these figures. --json adds each entrant's own measures.",
    ),
  );
}
