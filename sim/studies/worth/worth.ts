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
import { widthOf } from '../../stats/bounds.js';
import { rateOf } from '../../stats/intervals.js';
import { looksAt } from '../../stats/sequential-test.js';
import { banning } from '../../worth/asking.js';
import { banWarnings, MOST_OPTIONS, type OptionUse, type Survey } from '../../worth/survey.js';
import { neverOffered } from '../../worth/tables.js';
import { onFreshSeed, requestWarnings } from '../plans.js';
import { playUntilPrecise, type Session } from '../session.js';
import type { StudyKind } from '../study.js';
import { candidatesOf, needsScreening, type Pair, promisingPairs } from './combinations.js';
import type { WorthOptions } from './command.js';
import { exactScores, isPerfectField } from './exact.js';
import {
  areUneven,
  type BorneOut,
  type Evidence,
  findingsOf,
  leastThatMatters,
  pricesOf,
  type Singled,
  singleOut,
  verdictOf,
} from './findings.js';
import { fixOf } from './fixes.js';
import { type Group, groupsOf, groupWorths, isSameGroup, worthOf } from './groups.js';
import { printWorths } from './print.js';
import type { OptionWorth, Worth, Worths } from './result.js';
import { retest } from './retest.js';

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
  const none = {
    questions: [],
    isForAll: true,
    offered: rateOf(0, games),
    taken: rateOf(0, 0),
    byChance: 0,
    underBan: null,
  };
  return [...options, ...neverOffered(plan, labels).map((label) => ({ label, ...none }))].slice(0, MOST_OPTIONS);
}

interface Found extends Evidence, BorneOut {
  readonly games: number;
  readonly warnings: readonly string[];
}

const fromMost = (options: readonly OptionWorth[]): OptionWorth[] => options.toSorted((a, b) => b.worth - a.worth);

/** Below this, a difference between two solutions is only rounding. */
const ROUNDING = 1e-7;

async function solved(plan: Plan, uses: readonly OptionUse[], session: Session): Promise<Found> {
  const [free, ...banned] = await exactScores(plan, [[], ...uses.map(({ label }) => [label])], session);
  const options = uses.map((use, place) => {
    const worthTo = (among?: Group): Worth => {
      const loss = free(among) - banned[place](among);
      const worth = Math.abs(loss) < ROUNDING ? 0 : loss;
      return { worth, low: worth, high: worth };
    };
    const groups = groupsOf(plan).map((group) => ({ ...group, ...worthTo(group), score: free(group) }));
    return { ...use, ...worthTo(), groups, games: 0, retested: false };
  });
  const evidence = { rules: plan.rules, score: free(), options: fromMost(options) };
  // Telling a dead option from one with a stand-in would take further solving.
  const singled = singleOut(evidence).filter(({ verdict }) => verdict !== 'pointless');
  return { ...evidence, games: 0, singled, combinations: [], standIns: [], warnings: [] };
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
  await playUntilPrecise(looks, aim, async (games) => {
    session.expect(2 * games - tally.games);
    await session.extend(tally, games);
    return Math.max(...uses.map((_, place) => widthOf(worthOf(losses.loss(place))) / 2));
  });
  const { games } = tally;
  const groups = groupsOf(plan);
  const measured = uses.map((use, place) => ({
    ...use,
    ...worthOf(losses.loss(place)),
    groups: groupWorths(groups, losses, place),
    games,
    retested: false,
  }));
  const first = { rules: plan.rules, score: losses.free().sum / games, options: fromMost(measured) };

  session.expect(games * (1 + (needsScreening(candidatesOf(first)) ? GAMES_FOR_PAIRS : 0)));
  const pairs = await promisingPairs(onFreshSeed(plan), first, GAMES_FOR_PAIRS * games, session);
  const suspects = singleOut(first);
  const missed = (await canAdapt(plan)) ? first.options.filter(({ low }) => low > leastThatMatters(first.score)) : [];
  const adapting = missed.slice(0, MOST_ADAPTED).map(({ label }) => label);
  const singles = [...new Set([...suspects.map(({ option }) => option.label), ...adapting, ...pairs.flat()])];
  const replaced = suspects.flatMap(({ verdict, option: { label, underBan } }): Pair[] =>
    verdict === 'pointless' && underBan?.instead ? [[label, underBan.instead]] : [],
  );
  const { byLabel, score, combinations, together } = await retest(
    onFreshSeed(plan, 2),
    { singles, adapting, pairs, replaced },
    games,
    session,
  );

  const options = first.options.map((option) => ({
    ...option,
    ...byLabel.get(option.label),
    retested: byLabel.has(option.label),
  }));
  // The largest worths are from the retest, and must not exceed the score that is shown beside them.
  const evidence = { ...first, score: score ?? first.score, options: fromMost(options) };
  const standIns = replaced.flatMap(([label, other], place) => {
    const alone = options.find((option) => option.label === other)?.high ?? 0;
    const isNew = !replaced.slice(0, place).some((earlier) => earlier[0] === other && earlier[1] === label);
    return isNew && together[place].low - alone > leastThatMatters(first.score)
      ? { options: replaced[place], together: together[place] }
      : [];
  });
  const warnings = [
    ...fairnessWarnings(plan, games, tally.unfinished),
    ...(missed.length > MOST_ADAPTED
      ? [`The side learned to do without only the ${MOST_ADAPTED} options that it missed most.`]
      : []),
  ];
  return { ...evidence, games, singled: borneOut(suspects, evidence), combinations, standIns, warnings };
}

/** Those of the suspects of which the fresh figures say the same. */
function borneOut(suspects: readonly Singled[], evidence: Evidence): Singled[] {
  const again = singleOut(evidence);
  return suspects
    .flatMap(({ verdict, option: { label }, ends }): Singled[] => {
      if (ends === undefined) return again.filter((each) => each.verdict === verdict && each.option.label === label);
      const option = evidence.options.find((each) => each.label === label) as OptionWorth;
      const [most, least] = ends.map((end) => option.groups.find((group) => isSameGroup(group, end)));
      const isSo = most && least && areUneven([most, least]);
      return isSo ? [{ verdict, option, ends: [most, least] }] : [];
    })
    .sort((a, b) => b.option.worth - a.option.worth);
}

function described(plan: Plan, survey: Survey, found: Found): Omit<Worths, 'exact'> {
  const { score, games, options, singled, combinations } = found;
  const [field, against] = [false, true].map((wanted) => plan.entrants.filter((each) => each.against === wanted));
  const wording = { strategy: listed(strategiesAmong(field)), noun: plan.description.noun, surveyed: survey.games };
  const findings = findingsOf(found, wording);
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
    findings: findings.map((finding) => ({ ...finding, fix: fixOf(finding, found) })),
    prices: pricesOf(found).map((chart) => ({
      ...chart,
      options: chart.options.map((each) => ({ ...each, off: isBorneOut(each.label, each.off) ? each.off : null })),
    })),
    combinations,
  };
}
