// Ranks what most needs the designer's attention. A concern is raised only if its whole interval is past our threshold.
import type { Plan } from '../../plan/plan.js';
import type { Findings } from '../findings/findings.js';
import { outlineOf } from '../findings/outline.js';
import { counted, listed, percent, strategiesAmong } from '../format.js';
import { type Results, tallyOf } from '../report.js';
import type { Tally } from '../tally.js';
import type { Attended, Attention, Concern, ConcernKind, Limit, Step } from './concern.js';
import { earlyFinishes, manyDraws, oneSided, unfinishedGames } from './endings.js';
import { entrantGap } from './entrants.js';
import { fieldOf } from './field.js';
import type { Candidate, Case, Look } from './look.js';
import { decidedEarly, runawayLeader, unusedActions } from './play.js';
import { dominantStrategy, lopsidedMatchup, titleFavourite, unequalSkill } from './rivals.js';
import { goingFirst, homeSeat, seatGap } from './seats.js';
import { foundSomething } from './sifting.js';
import { EDIT_RULES, LEARNED_PLAY, MEASURE_WORTH, playMore } from './steps.js';

const LOOKS: readonly Look[] = [
  unfinishedGames,
  entrantGap,
  dominantStrategy,
  unequalSkill,
  lopsidedMatchup,
  titleFavourite,
  seatGap,
  goingFirst,
  homeSeat,
  oneSided,
  manyDraws,
  earlyFinishes,
  decidedEarly,
  runawayLeader,
  unusedActions,
];

const COUNTS = ['One thing needs', 'Two things need', 'Three things need', 'Four things need', 'Five things need'];
const MOST_CONCERNS = COUNTS.length;
/** Ours: fewer games than this could miss even what happens in one game of thirty. */
const FEWEST_TO_CLEAR = 100;
/** Ours: with fewer games than the first, or room for a gap as wide as the second, a limit says nothing. */
const [FEWEST_TO_BOUND, HUGE] = [10, 0.5];

/** Which of a run's games a tally holds. `opponents` are as for `findingsOf`. */
interface Scope {
  readonly opponents?: readonly number[] | undefined;
  readonly narrowed?: boolean;
}

/** Adds it to some results, which are not copied, since that would work out all their other parts. */
export function withAttention<Given extends Results>(results: Given, scope: Scope = {}): Attended<Given> {
  const { findings } = results;
  return Object.assign(results, { attention: findings && attentionOf(tallyOf(results), findings, scope) });
}

function attentionOf(tally: Tally, findings: Findings, scope: Scope): Attention {
  const { opponents = tally.placesOf(true), narrowed = false } = scope;
  const given: Case = { tally, findings, field: fieldOf(tally, opponents), narrowed };
  const noneEnded = tally.unfinished === tally.games;
  const seen = (noneEnded ? [unfinishedGames] : LOOKS).flatMap((look) => look(given) ?? []);
  const limits = seen.filter((each) => 'threshold' in each);
  const concerns = distinct(seen.filter((each) => 'harm' in each)).map((each) => finished(each, given));
  const [found, empty] = [true, false].map((wanted) =>
    outlineOf(findings).filter((name) => (!noneEnded && foundSomething(findings, name)) === wanted),
  );
  // Beside real faults, only those that are suspected are worth more games.
  const unsure =
    concerns.length > 0
      ? limits.some(({ suspicion }) => suspicion !== null)
      : limits.some(isOpen) || tally.games < FEWEST_TO_CLEAR;
  return {
    headline: headlineOf(given, concerns.length, limits, unsure),
    sentences: [
      ...limits.flatMap(({ suspicion }) => suspicion ?? []),
      ...(concerns.length === 0 ? hidingOf(tally, limits) : []),
      ...seen.flatMap((each) => ('remark' in each ? each.remark : [])),
    ],
    concerns: concerns.slice(0, MOST_CONCERNS),
    further: concerns.slice(MOST_CONCERNS),
    limits,
    steps: noneEnded ? [] : standingSteps(tally, concerns.length, unsure),
    found,
    empty,
  };
}

/** From the most harmful, with each underlying fact once. A concern is as harmful as any that it explains. */
function distinct(candidates: readonly Candidate[]): Candidate[] {
  const explains = (cause: Candidate, effect: Candidate): boolean =>
    Boolean(cause.explains?.includes(effect.kind) || effect.followsFrom?.includes(cause.kind));
  return candidates
    .filter((each) => !candidates.some((other) => explains(other, each)))
    .map((each) => {
      const harms = candidates.filter((other) => explains(each, other)).map(({ harm }) => harm);
      return { ...each, harm: Math.max(each.harm, ...harms) };
    })
    .sort((a, b) => b.harm - a.harm);
}

const isCampaign = ({ description }: Plan): boolean => description.titles !== undefined;

function learning(plan: Plan): Step[] {
  const isLearned = strategiesAmong(plan.entrants).every((strategy) => /^learned(:|$)/.test(strategy));
  return isCampaign(plan) || isLearned ? [] : [LEARNED_PLAY];
}

/** With little else wrong, or with cards in the game, what a run cannot see matters most. */
function standingSteps(tally: Tally, concerns: number, unsure: boolean): Step[] {
  const { plan } = tally;
  const worth = { ...MEASURE_WORTH, pressing: concerns <= 1 || plan.cardLists !== undefined };
  return [
    ...(unsure ? [{ ...playMore(tally), pressing: concerns === 0 }] : []),
    ...(isCampaign(plan) ? [] : [worth]),
    ...(concerns === 0 ? learning(plan) : []),
  ];
}

/** A search plays the whole run, so it cannot aim at a figure of some of its games. A game with no rules has no fix. */
function finished(candidate: Candidate, { tally: { plan }, narrowed }: Case): Concern {
  const { explains: _explains, followsFrom: _followsFrom, finding = null, steps, ...concern } = candidate;
  const hasRules = Object.keys(Object(plan.rules)).length > 0;
  const possible = steps
    .map((step) => (step.kind === 'tune' && narrowed ? EDIT_RULES : step))
    .filter(({ kind }) => hasRules || (kind !== 'tune' && kind !== 'rules'));
  return { ...concern, steps: [...possible, ...learning(plan)], finding };
}

const SUSPECTED: Partial<Record<ConcernKind, string>> = {
  unfinished: 'too many may not finish',
  draws: 'there may be too many draws',
  early: 'too many may end very early',
  seats: 'the seats may be unfair',
  goingFirst: 'going first may matter too much',
  entrants: 'the entrants may be too far apart',
  strategy: 'one strategy may be too strong',
  title: 'a title may have too clear a favourite',
};

function headlineOf({ tally }: Case, concerns: number, limits: readonly Limit[], unsure: boolean): string {
  if (concerns > MOST_CONCERNS) return 'Five things most need your attention';
  if (concerns > 0) return `${COUNTS[concerns - 1]} your attention`;
  const games = counted(tally.games, tally.plan.description.noun);
  const suspect = limits.find(({ suspicion }) => suspicion !== null);
  if (suspect) return `Nothing is surely wrong, but ${SUSPECTED[suspect.kind]}`;
  if (unsure) return `Nothing is surely wrong, but ${games} cannot rule it out`;
  const has = (wanted: ConcernKind): boolean => limits.some(({ kind }) => kind === wanted);
  const verdict = has('entrants')
    ? 'This looks balanced'
    : has('seats')
      ? 'The seats look balanced'
      : 'Nothing looks wrong';
  return `${verdict}, over ${games}`;
}

const isOpen = ({ figure, threshold }: Limit): boolean => figure.high > threshold;

/** How large a fault these games could have missed. */
function hidingOf({ games, plan }: Tally, limits: readonly Limit[]): string[] {
  const { noun } = plan.description;
  if (games < FEWEST_TO_BOUND || limits.some(({ figure, suspicion }) => suspicion === null && figure.high > HUGE))
    return [`At ${counted(games, noun)}, even a very large fault could still hide.`];
  if (limits.length === 0) {
    // The chance that n games all miss something that happens in 3 of every n is under 5%.
    const rarest = percent(Math.min(1, 3 / games), games > 3000 ? 3 : 1);
    return [`Whatever happens in under ${rarest} of ${noun[1]} could still have been missed.`];
  }
  const texts = limits.filter(({ suspicion }) => suspicion === null).map(({ text }) => text);
  if (texts.length === 0) return [];
  const besides = texts.length < limits.length ? ' besides' : '';
  return [`At ${counted(games, noun)}, the worst that these checks leave open${besides} is ${listed(texts, 'or')}.`];
}
