// Whether one option, plan, seat or entrant wins so reliably under learned play that the game is broken.
import { range } from '../api/dice.js';
import type { Habits } from '../learner/habits.js';
import type { Rule, RuleScores } from '../learner/simple-rules.js';
import { allPlayAlike } from '../reports/findings/choices.js';
import { listed, percent, percentWithRange } from '../reports/format.js';
import { namesIn } from '../reports/shown-names.js';
import type { Tally } from '../reports/tally.js';
import { scoreDifference } from '../stats/differences.js';
import { clearlyAbove, type Moments, pooled, scoreInterval } from '../stats/intervals.js';
import { whoPlays } from './wording.js';

// The thresholds are ours. docs/learning.md states them.
const NEARLY_ALWAYS = 0.95;
/** An option must be offered in this share of the decisions to be a way of playing. */
const OFTEN_OFFERED = 0.02;
/** A rule that scores this share of what the learned player does is as good. */
const AS_GOOD = 0.9;
/** And one that scores less than this share is hopeless. */
const HOPELESS = 0.25;
const RUNAWAY = 0.9;
const [MOST_TRIED, LONGEST_PLAN, MOST_NEGLECTED] = [2, 3, 4];
/** An option that it takes less often than this may hold a trick that it never came upon. */
const NEGLECTED = 0.2;
/** A rule that scores this much more than the learned player is a trick that it missed. */
const MISSED_BY = 0.05;
/** With fewer games, finding nothing says nothing. */
const FEWEST_GAMES = 100;

const AS_LEARNED: Rule = { never: null };
const AT_RANDOM: Rule = { always: [] };

/** The first two are what the others are judged by. */
export function rulesToTry({ options }: Habits): Rule[] {
  const liked = options
    .filter(({ share }) => share >= OFTEN_OFFERED)
    .sort((a, b) => b.learned - a.learned || b.share - a.share);
  const certain = liked.filter(({ learned }) => learned >= NEARLY_ALWAYS).map(({ option }) => option);
  const neglected = options
    .filter(({ learned, share }) => share >= OFTEN_OFFERED && learned < NEGLECTED)
    .sort((a, b) => b.share - a.share);
  const tricks = neglected.slice(0, MOST_NEGLECTED).map(({ option }) => ({ whenever: option }));
  if (certain.length === 0) return tricks.length === 0 ? [] : [AS_LEARNED, AT_RANDOM, ...tricks];
  const alone = certain.slice(0, MOST_TRIED);
  const order = liked
    .slice(0, LONGEST_PLAN)
    .filter(({ learned }) => learned > 0.5)
    .map(({ option }) => option);
  const plans = [...alone.map((option) => [option]), ...(order.length > 1 ? [order] : [])];
  return [
    AS_LEARNED,
    AT_RANDOM,
    ...plans.map((always) => ({ always })),
    ...alone.map((never) => ({ never })),
    ...tricks,
  ];
}

interface Results {
  readonly rules: readonly Rule[];
  readonly results: readonly RuleScores[];
}

interface Tried extends Results {
  /** Over all seats. */
  readonly scores: readonly Moments[];
}

const meanOf = ({ sum, count }: Moments): number => sum / count;
const scoreText = (scores: Moments): string => percentWithRange(meanOf(scores), scoreInterval(scores));

/** `outplayedBy` is a strategy that is known to be far better, so that what this player fails to find means little. */
export function brokenFindings(
  given: Results,
  habits: Habits,
  learned: Tally,
  outplayedBy: string | undefined,
  unaided: boolean,
): { isBroken: boolean; sentences: string[] } {
  const tried = { ...given, scores: given.results.map(({ bySeat }) => pooled(bySeat)) };
  const { isBroken, sentences: tricks } = missedTricks(tried, learned, unaided);
  if (tricks.length > 0) return { isBroken, sentences: [...(isBroken ? [BROKEN] : []), ...tricks] };
  if (outplayedBy !== undefined)
    return { isBroken: false, sentences: [`It cannot say, as ${outplayedBy} plays far better than it does.`] };
  const sentences = [...solvedByARule(tried, learned), ...runaways(learned)];
  if (sentences.length > 0) return { isBroken: true, sentences: [BROKEN, ...sentences] };
  if (learned.games < FEWEST_GAMES) return { isBroken: false, sentences: ['There were too few games to tell.'] };
  const none =
    'It found nothing that breaks the game: no simple rule that plays as well as it does, and nobody who nearly always wins.';
  return { isBroken: false, sentences: [choicesHardlyMatter(tried) ?? none, ...mustsIn(tried, habits)] };
}

const BROKEN = 'The game looks broken.';

/** A rule's scores, and the learned player's, in the seats that can follow it. */
function inItsSeats(
  { results }: Results,
  place: number,
  { plan }: Tally,
): { own: Moments; learned: Moments; random: Moments; where: string } {
  const { usedIn } = results[place];
  const [own, learned, random] = [place, 0, 1].map((each) => pooled(usedIn.map((seat) => results[each].bySeat[seat])));
  const isEvery = usedIn.length === plan.seats || plan.description.fixedSeats;
  const seats = isEvery ? '' : ` in seat${usedIn.length === 1 ? '' : 's'} ${listed(usedIn.map(String))}`;
  return {
    own,
    learned,
    random,
    where: `${seats}${plan.seats === 1 || plan.description.fixedSeats ? '' : ' among learned players'}`,
  };
}

function missedTricks(tried: Tried, tally: Tally, unaided: boolean): { isBroken: boolean; sentences: string[] } {
  const tricks = tried.rules.flatMap((rule, place) => {
    if (!('whenever' in rule)) return [];
    const { own, learned, where } = inItsSeats(tried, place, tally);
    const isBetter = clearlyAbove(own, learned, tried.rules.length) && meanOf(own) - meanOf(learned) >= MISSED_BY;
    const figures = `scores ${scoreText(own)}${where}, where it scores ${percent(meanOf(learned))}`;
    return isBetter
      ? { own, sentence: `It missed a trick: taking “${rule.whenever}” whenever that is on offer ${figures}.` }
      : [];
  });
  const advice = `So its other findings are in doubt. More effort${unaided ? '' : ', or training it unaided,'} may find that.`;
  return {
    isBroken: tricks.some(({ own }) => scoreInterval(own).low >= RUNAWAY),
    sentences: tricks.length === 0 ? [] : [...tricks.map(({ sentence }) => sentence), advice],
  };
}

function choicesHardlyMatter({ scores: [learned, random] }: Tried): string | undefined {
  if (learned === undefined || scoreDifference(random, learned).low > 0) return undefined;
  return `It found no choice that clearly matters: at random a side scores ${scoreText(random)}, and as learned ${scoreText(learned)}.`;
}

function solvedByARule(tried: Tried, tally: Tally): string[] {
  for (const [place, rule] of tried.rules.entries()) {
    if (place < 2 || !('always' in rule)) continue;
    const { own, learned, random, where } = inItsSeats(tried, place, tally);
    // Where the choices hardly matter, any rule would pass.
    const enough = AS_GOOD * meanOf(learned);
    if (!(scoreInterval(random).high < enough && scoreInterval(own).low >= enough)) continue;
    const [first, ...later] = rule.always.map((option) => `“${option}”`);
    const order = [first, ...later.map((option) => `failing that ${option}`)].join(', ');
    const figures =
      `scores ${scoreText(own)}${where}, where the learned player scores ${percent(meanOf(learned))}, ` +
      `and random play ${percent(meanOf(random))}`;
    return [`One rule is all there is to it: always take ${order}. With no other thought, that ${figures}.`];
  }
  return [];
}

/** It may be the point of the game, as scoring is, so this alone is not called broken. */
function mustsIn({ rules, scores }: Tried, { options }: Habits): string[] {
  return rules.flatMap((rule, at) => {
    if (!('never' in rule) || rule.never === null || scoreInterval(scores[at]).high >= HOPELESS * meanOf(scores[0]))
      return [];
    const taken = percent(options.find(({ option }) => option === rule.never)?.learned ?? null, 0);
    const without = `a side that never takes it scores ${scoreText(scores[at])}, not ${percent(meanOf(scores[0]))}`;
    return `But “${rule.never}” is no real choice: it is taken ${taken} of the time that it is offered, and ${without}.`;
  });
}

function runaways(tally: Tally): string[] {
  const { seats, description } = tally.plan;
  const areRivals = seats > 1 && !description.fixedSeats && !tally.winTogether;
  const names = namesIn(tally.plan);
  const contenders = [
    ...range(areRivals ? seats : 0).map((seat) => ({ name: `Seat ${seat}`, record: tally.seatRecord(seat) })),
    ...(!areRivals && allPlayAlike(tally) ? [{ name: 'each player', record: tally.seatRecord(0) }] : []),
    ...(allPlayAlike(tally) ? [] : tally.placesOf(false)).map((place) => ({
      name: names[place],
      record: tally.record([place]),
    })),
  ];
  const sure = contenders.filter(({ record }) => record.count > 0 && scoreInterval(record).low >= RUNAWAY);
  const clauses = sure.map(({ name, record }) => `${name} scores ${scoreText(record)}`);
  if (seats === 1 && sure.length > 0 && allPlayAlike(tally))
    return [`As learned, a player scores ${scoreText(sure[0].record)}.`];
  return clauses.length === 0 ? [] : [`When ${whoPlays(tally.plan)} as learned, ${listed(clauses)}.`];
}
