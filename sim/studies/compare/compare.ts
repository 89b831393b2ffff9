// Did an edit help? Plays the same games before and after it.

import { needsNetworks } from '../../../workers/learn-ahead.js';
import { ruleDifferences } from '../../base/card-lists.js';
import { InputError, refusalOf } from '../../base/errors.js';
import { makePlan } from '../../plan/make-plan.js';
import type { Plan, PlayRequest, RuleChange } from '../../plan/plan.js';
import { looksOf } from '../../plan/precision.js';
import { type Change, type Changes, changesOf, matchedPlaces } from '../../reports/changes/changes.js';
import { SCORE } from '../../reports/changes/series.js';
import { PairedTotals, type SeriesTotals } from '../../reports/changes/totals.js';
import {
  type ChangeTexts,
  meanTexts,
  seen,
  shareTexts,
  verdictOn,
  verdictOnWorths,
  worthTexts,
} from '../../reports/changes/wording.js';
import { capitalised, counted, describeChange, listed, percentWithRange } from '../../reports/format.js';
import { bold, dim, lines, paragraphs, section, table, tableSection } from '../../reports/terminal.js';
import { scoreDifference } from '../../stats/differences.js';
import type { Interval } from '../../stats/intervals.js';
import { type GapChange, hasGap, measureGap } from '../gap.js';
import {
  editedPlan,
  LUCK_OF_TRAINING,
  onFreshSeed,
  requestWarnings,
  sameField,
  scoreOf,
  totalsWarnings,
} from '../plans.js';
import { playUntilPrecise, type Session } from '../session.js';
import type { Study, StudyKind } from '../study.js';
import type { CompareOptions } from './command.js';
import { type Comparison, gapText, gapVerdict, SIDES, type Unmatched } from './result.js';

/** A difference of two scores can vary this much. */
const MOST_VARIANCE = 1;

export const COMPARE: StudyKind<CompareOptions, Comparison> = {
  print: printComparison,
  adapts: true,
  async prepare(request, options) {
    const before = await makePlan(request);
    const edited = await planAfter(request, before, options);
    const paired = sameField(request, before, edited);
    // Other seatings of the same dice would be neither paired nor independent.
    const after = paired ? edited : onFreshSeed(edited);
    const { precision } = options;
    const looks = precision === undefined ? [before.games] : looksOf(before, precision, MOST_VARIANCE);
    const perform = async (session: Session): Promise<Comparison> => {
      const learns = await needsNetworks(before);
      // The first plan is learned again from the second, so that a trick which either player finds is known to both.
      const [first, second, again = first] = await session.adaptedInTurn([before, after, ...(learns ? [before] : [])]);
      const asked = (options.worth ?? []).map((name) => ({ name, where: `--worth ${name}` }));
      const { plans, warnings } = await session.askingWorths([again, second], asked);
      const comparison = await compare(new PairedTotals(plans[0], plans[1], paired), looks, precision, session);
      const doubts = [...requestWarnings(request, before), ...warnings, ...(learns ? [LUCK_OF_TRAINING] : [])];
      return { ...comparison, warnings: [...doubts, ...comparison.warnings] };
    };
    return { plan: before, perform };
  },
};

async function planAfter(request: PlayRequest, plan: Plan, { toRules, toSet = [] }: CompareOptions): Promise<Plan> {
  try {
    return await editedPlan(request, plan, { rules: toRules, set: toSet });
  } catch (error) {
    const cause = refusalOf(error);
    const blamed = cause.startsWith('--rules') || toSet.some((setting) => cause.startsWith(`--set ${setting}`));
    throw new InputError(blamed ? cause.replace('--', '--to-') : `after the edit, ${cause}`);
  }
}

async function compare(
  pair: PairedTotals,
  looks: readonly number[],
  precision: number | undefined,
  session: Session,
): Promise<Comparison> {
  const { before, after } = pair;
  const ranked = hasGap(before) && hasGap(after);
  await playUntilPrecise(looks, precision ?? Infinity, async (games) => {
    const from = before.games;
    session.expect(2 * (games - from + (ranked ? games : 0)));
    await pair.addPlayed(session.batches(before.plan, from, games), session.batches(after.plan, from, games));
    return precision === undefined ? 0 : widestHalfWidth(pair);
  });
  const changes = changesOf(pair);
  const gap = ranked ? await measureGap([before, after], before.games, session) : null;
  const rules = ruleDifferences(before.plan.rules, after.plan);
  return {
    verdict: verdictOf(pair, changes, gap),
    warnings: warningsOf(pair, rules),
    games: before.games,
    rules,
    ...changes,
    gap,
    unmatched: unmatchedOf(pair),
    narrowing: narrowingOf(pair, changes),
  };
}

function widestHalfWidth(pair: PairedTotals): number {
  const intervals = [...changesOf(pair).entrants, ...unmatchedOf(pair)];
  return Math.max(...intervals.map(({ low, high }) => (high - low) / 2));
}

function unmatchedOf(pair: PairedTotals): Unmatched[] {
  const matched = matchedPlaces(pair);
  return SIDES.flatMap((side, end) => {
    const totals = pair[side];
    const alone = totals.field.filter((place) => !matched.some((places) => places[end] === place));
    const { entrants } = totals.plan;
    return alone.map((place) => ({ label: entrants[place].label, side, ...scoreOf(totals.moments(SCORE, place)) }));
  });
}

function narrowingOf({ before, after }: PairedTotals, { paired, alike, entrants }: Changes): number | null {
  if (!paired || alike || entrants.length < before.field.length) return null;
  const apart = before.field.map((place) => scoreDifference(before.moments(SCORE, place), after.moments(SCORE, place)));
  const width = (all: readonly Interval[]): number => all.reduce((total, { low, high }) => total + high - low, 0);
  return width(entrants) / width(apart);
}

function verdictOf(pair: PairedTotals, changes: Changes, gap: GapChange | null): string {
  const scores = verdictOn(changes, pair.before.plan.description.noun);
  if (changes.untouched !== null) return scores;
  return [verdictOnWorths(changes), gap && gapVerdict(gap), scores].filter(Boolean).join(' ');
}

function warningsOf(pair: PairedTotals, rules: readonly RuleChange[]): string[] {
  const only = (totals: SeriesTotals, other: SeriesTotals): string[] =>
    totals.series
      .filter(({ name, perEntrant }) => !perEntrant && !other.series.some((each) => each.name === name))
      .map(({ label }) => `"${label}"`);
  const uncompared = [...only(pair.before, pair.after), ...only(pair.after, pair.before)];
  return [
    rules.length === 0 && 'Both sides have the same rules. Give an edit with --to-set or --to-rules.',
    pair.differences === undefined &&
      'The edit changes the field, so the two sides are separate samples, and entrants meet other rivals.',
    uncompared.length > 0 && `Only one side has ${listed(uncompared)}, so there is no change to test.`,
    ...SIDES.flatMap((side) => totalsWarnings(pair[side]).map((text) => `${capitalised(side)}: ${text}`)),
  ].filter((warning) => warning !== false);
}

const MOST_RULES = 12;
/** A longer list shows only its two ends. */
const MOST_ROWS = 30;
const HEAD = ['', 'Before', 'After', 'Change', '95% interval', ''];

function printComparison(study: Study<Comparison>): string {
  return paragraphs(
    edit(study),
    worths(study),
    scores(study),
    ...unmatched(study),
    gap(study),
    play(study),
    method(study),
  );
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

const rowOfShare = (each: Change): string[] => row(each, shareTexts);

function edit({ rules }: Comparison): string | undefined {
  const changes = rules.map((change) => [describeChange(change)]);
  return section('The edit', lines(...shortened(changes, MOST_RULES).flat()));
}

function worths({ worths: all = [] }: Comparison): string | undefined {
  const rows = all.toSorted((a, b) => a.change - b.change).map((each) => row(each, worthTexts));
  return tableSection('Worths, in points', 'lrrrrl', HEAD, shortened(rows, MOST_ROWS));
}

function scores({ alike, entrants, seats }: Comparison): string | undefined {
  const ranked = entrants.toSorted((a, b) => b.change - a.change).map(rowOfShare);
  const rows = [...shortened(alike ? [] : ranked, MOST_ROWS), ...seats.map(rowOfShare)];
  return tableSection('Scores, with changes in points', 'lrrrrl', HEAD, rows);
}

function unmatched(comparison: Comparison): (string | undefined)[] {
  return SIDES.map((wanted) => {
    const rows = comparison.unmatched
      .filter(({ side }) => side === wanted)
      .sort((a, b) => (b.score ?? 0) - (a.score ?? 0))
      .map((each) => [each.label, percentWithRange(each.score, each)]);
    return section(`Only ${wanted}`, table('lr', undefined, shortened(rows, MOST_ROWS)));
  });
}

function gap({ gap: measured, noun }: Study<Comparison>): string | undefined {
  if (measured === null) return undefined;
  const rows = SIDES.map((side) => {
    const each = measured[side];
    return [capitalised(side), gapText(each), `${each.best} over ${each.worst}`];
  });
  const note = dim(`Picked from the scores above, then measured on ${counted(measured.games, noun)} more a side.`);
  return section('From best to worst', lines(table('lrl', undefined, rows), note));
}

function play({ shares, measures, scoresWhen = [] }: Comparison): string | undefined {
  const rows = [
    ...[...seen(shares), ...scoresWhen].map(rowOfShare),
    ...seen(measures).map((each) => row(each, meanTexts)),
  ];
  return tableSection('How it plays', 'lrrrrl', HEAD, rows);
}

function method({ games, noun, narrowing, paired }: Study<Comparison>): string {
  const dice = paired ? 'on the same dice' : 'on other dice';
  const width = Math.round(100 * (narrowing ?? 0));
  const gain = width > 0 && width < 100 ? ` Pairing made the scores' intervals ${width}% as wide.` : '';
  const key = "● is beyond noise, by Holm's correction over these figures. --json adds each entrant's own measures.";
  return dim(lines(`${counted(games, noun)} a side, ${dice}.${gain}`, key));
}
