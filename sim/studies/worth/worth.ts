// What is each option worth? Plays every game again with one side barred from each option that it took.
import { canAdapt } from '../../../workers/learn-ahead.js';
import { InputError } from '../../base/errors.js';
import { makePlan } from '../../plan/make-plan.js';
import type { Plan } from '../../plan/plan.js';
import { scheduleOf } from '../../plan/schedule.js';
import type { BanTally } from '../../reports/ban-tally.js';
import { fairnessWarnings } from '../../reports/endless.js';
import { listed, playersInWords, strategiesAmong } from '../../reports/format.js';
import { Tally } from '../../reports/tally.js';
import { rateOf } from '../../stats/intervals.js';
import { looksAt } from '../../stats/sequential-test.js';
import { banning } from '../../worth/asking.js';
import { banWarnings, MOST_OPTIONS, type OptionUse, type Survey } from '../../worth/survey.js';
import { neverOffered } from '../../worth/tables.js';
import { onFreshSeed, requestWarnings } from '../plans.js';
import { playUntilPrecise, type Session } from '../session.js';
import type { StudyKind } from '../study.js';
import { candidatesOf, needsScreening, promisingPairs } from './combinations.js';
import type { WorthOptions } from './command.js';
import { exactScores, isPerfectField } from './exact.js';
import {
  type Evidence,
  findingsOf,
  leastThatMatters,
  pricesOf,
  type Singled,
  singleOut,
  verdictOf,
} from './findings.js';
import { printWorths } from './print.js';
import type { Combination, OptionWorth, Worths } from './result.js';
import { retest, worthOf } from './retest.js';

const USUAL_PRECISION = 0.009;
/** A difference of two scores can vary this much. */
const MOST_VARIANCE = 1;
/** Each takes a training. */
const MOST_ADAPTED = 6;
/** A pair's effect is far noisier than an option's own. */
const GAMES_FOR_PAIRS = 2;

export const WORTH: StudyKind<WorthOptions, Worths> = {
  print: printWorths,
  adapts: true,
  async prepare(request, { precision }) {
    const plan = await makePlan(request);
    const exact = await isPerfectField(plan);
    if (exact && (request.games ?? precision) !== undefined)
      throw new InputError(
        `--${precision === undefined ? 'games' : 'precision'}: under optimal play, worths are exact`,
      );
    const { cycle } = scheduleOf(plan);
    const aim = request.games === undefined ? (precision ?? USUAL_PRECISION) : Infinity;
    const looks =
      aim === Infinity ? [plan.games] : looksAt(aim, MOST_VARIANCE).map((games) => cycle * Math.ceil(games / cycle));
    const perform = async (session: Session): Promise<Worths> => {
      const played = await session.learnOn(plan);
      const survey = await session.survey(played);
      const uses = usesOf(played, survey);
      const found = await (exact
        ? solved(played, uses, session)
        : simulated(played, survey, uses, { looks, aim }, session));
      const result = described(played, survey, found);
      return { ...result, exact, warnings: [...requestWarnings(request, plan), ...result.warnings] };
    };
    return { plan, perform };
  },
};

/** The options to measure, with those of the rules' tables that never came up. */
function usesOf(plan: Plan, { options, games }: Survey): OptionUse[] {
  if (options.length === 0)
    throw new InputError('the field never has a choice between two options, so there is no worth to measure');
  const labels = options.map(({ label }) => label);
  const none = { questions: [], offered: rateOf(0, games), taken: rateOf(0, 0), byChance: 0, underBan: null };
  return [...options, ...neverOffered(plan, labels).map((label) => ({ label, ...none }))].slice(0, MOST_OPTIONS);
}

interface Found extends Evidence {
  readonly games: number;
  readonly singled: readonly Singled[];
  readonly combinations: readonly Combination[];
  readonly warnings: readonly string[];
}

const fromMost = (options: readonly OptionWorth[]): OptionWorth[] => options.toSorted((a, b) => b.worth - a.worth);

/** Below this, a difference between two solutions is only rounding. */
const ROUNDING = 1e-7;

async function solved(plan: Plan, uses: readonly OptionUse[], session: Session): Promise<Found> {
  const [score, ...scores] = await exactScores(plan, [[], ...uses.map(({ label }) => [label])], session);
  const options = uses.map((use, place) => {
    const worth = Math.abs(score - scores[place]) < ROUNDING ? 0 : score - scores[place];
    return { ...use, worth, low: worth, high: worth, games: 0, retested: false };
  });
  const evidence = { rules: plan.rules, score, options: fromMost(options) };
  return { ...evidence, games: 0, singled: singleOut(evidence), combinations: [], warnings: [] };
}

interface Extent {
  readonly looks: readonly number[];
  /** The half-width at which to stop. */
  readonly aim: number;
}

async function simulated(
  given: Plan,
  survey: Survey,
  uses: readonly OptionUse[],
  { looks, aim }: Extent,
  session: Session,
): Promise<Found> {
  const plan = banning(
    given,
    uses.map(({ label }) => label),
    survey,
  );
  const tally = new Tally(plan);
  const losses = tally.bans as BanTally;
  const measured = (): OptionWorth[] =>
    uses.map((use, place) => ({ ...use, ...worthOf(losses.loss(place)), games: tally.games, retested: false }));
  await playUntilPrecise(looks, aim, async (games) => {
    session.expect(2 * games - tally.games);
    await session.extend(tally, games);
    return Math.max(...measured().map(({ low, high }) => (high - low) / 2));
  });
  const { games } = tally;
  const first = { rules: plan.rules, score: losses.free.sum / games, options: fromMost(measured()) };

  session.expect(games * (1 + (needsScreening(candidatesOf(first)) ? GAMES_FOR_PAIRS : 0)));
  const pairs = await promisingPairs(onFreshSeed(plan), first, GAMES_FOR_PAIRS * games, session);
  const suspects = singleOut(first);
  const missed = (await canAdapt(plan)) ? first.options.filter(({ low }) => low > leastThatMatters(first.score)) : [];
  const adapting = missed.slice(0, MOST_ADAPTED).map(({ label }) => label);
  const singles = [...new Set([...suspects.map(({ option }) => option.label), ...adapting, ...pairs.flat()])];
  const { byLabel, combinations } = await retest(onFreshSeed(plan, 2), { singles, adapting, pairs }, games, session);

  const options = first.options.map((option) => ({
    ...option,
    ...byLabel.get(option.label),
    retested: byLabel.has(option.label),
  }));
  const evidence = { ...first, options: fromMost(options) };
  const wasSuspected = ({ verdict, option }: Singled): boolean =>
    suspects.some((each) => each.verdict === verdict && each.option.label === option.label);
  const warnings = [
    ...fairnessWarnings(plan, games, tally.unfinished),
    ...(missed.length > MOST_ADAPTED
      ? [`The side learned to do without only the ${MOST_ADAPTED} options that it missed most.`]
      : []),
  ];
  return { ...evidence, games, singled: singleOut(evidence).filter(wasSuspected), combinations, warnings };
}

function described(plan: Plan, survey: Survey, found: Found): Omit<Worths, 'exact'> {
  const { score, games, options, singled, combinations } = found;
  const [field, against] = [false, true].map((wanted) => plan.entrants.filter((each) => each.against === wanted));
  const wording = { strategy: listed(strategiesAmong(field)), noun: plan.description.noun, surveyed: survey.games };
  const findings = findingsOf(found, singled, combinations, wording);
  const isBorneOut = (label: string, kind: string | null): boolean =>
    singled.some(({ option, verdict }) => option.label === label && verdict === kind);
  const leftOut = survey.options.length - MOST_OPTIONS;
  return {
    verdict: verdictOf(found, findings),
    warnings: [
      ...banWarnings(plan, options),
      ...(leftOut > 0
        ? [`The ${leftOut} least taken options were left out. "optionName" can name options by their kinds.`]
        : []),
      ...found.warnings,
    ],
    players: playersInWords(field, against),
    score,
    games,
    surveyed: survey.games,
    options,
    findings,
    prices: pricesOf(found).map((chart) => ({
      ...chart,
      options: chart.options.map((each) => ({ ...each, off: isBorneOut(each.label, each.off) ? each.off : null })),
    })),
    combinations,
  };
}
