// Whether one option, plan, seat or entrant wins so reliably under learned play that the game is broken.
import { range } from '../api/dice.js';
import type { Habits } from '../learner/habits.js';
import type { Rule } from '../learner/simple-rules.js';
import { allPlayAlike } from '../reports/findings/choices.js';
import { listed, percent, percentWithRange } from '../reports/format.js';
import { namesIn } from '../reports/shown-names.js';
import type { Tally } from '../reports/tally.js';
import { scoreDifference } from '../stats/differences.js';
import { type Moments, scoreInterval } from '../stats/intervals.js';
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
const [MOST_TRIED, LONGEST_PLAN] = [2, 3];

const AS_LEARNED: Rule = { never: null };
const AT_RANDOM: Rule = { always: [] };

/** The first two are what the others are judged by. */
export function rulesToTry({ options }: Habits): Rule[] {
  const liked = options
    .filter(({ share }) => share >= OFTEN_OFFERED)
    .sort((a, b) => b.learned - a.learned || b.share - a.share);
  const certain = liked.filter(({ learned }) => learned >= NEARLY_ALWAYS).map(({ option }) => option);
  if (certain.length === 0) return [];
  const alone = certain.slice(0, MOST_TRIED);
  const order = liked
    .slice(0, LONGEST_PLAN)
    .filter(({ learned }) => learned > 0.5)
    .map(({ option }) => option);
  const plans = [...alone.map((option) => [option]), ...(order.length > 1 ? [order] : [])];
  return [AS_LEARNED, AT_RANDOM, ...plans.map((always) => ({ always })), ...alone.map((never) => ({ never }))];
}

interface Tried {
  readonly rules: readonly Rule[];
  readonly scores: readonly Moments[];
}

const meanOf = ({ sum, count }: Moments): number => sum / count;
const scoreText = (scores: Moments): string => percentWithRange(meanOf(scores), scoreInterval(scores));

export function brokenFindings(
  tried: Tried,
  habits: Habits,
  learned: Tally,
): { isBroken: boolean; sentences: string[] } {
  const sentences = [...solvedByARule(tried), ...runaways(learned)];
  const musts = sentences.length > 0 ? [] : mustsIn(tried, habits);
  if (sentences.length > 0) return { isBroken: true, sentences: ['The game looks broken.', ...sentences] };
  const none =
    'It found nothing that breaks the game: no simple rule that plays as well as it does, and nobody who nearly always wins.';
  const pointless = choicesHardlyMatter(tried);
  return { isBroken: false, sentences: [pointless ?? none, ...musts] };
}

function choicesHardlyMatter({ scores: [learned, random] }: Tried): string | undefined {
  if (learned === undefined || scoreDifference(random, learned).low > 0) return undefined;
  return `It found no choice that clearly matters: at random a side scores ${scoreText(random)}, and as learned ${scoreText(learned)}.`;
}

function solvedByARule({ rules, scores }: Tried): string[] {
  const [learned, random] = scores;
  // Where the choices hardly matter, any rule would pass.
  if (learned === undefined || scoreInterval(random).high >= AS_GOOD * meanOf(learned)) return [];
  const place = rules.findIndex(
    (rule, at) => at > 1 && 'always' in rule && scoreInterval(scores[at]).low >= AS_GOOD * meanOf(learned),
  );
  const rule = rules[place];
  if (rule === undefined || !('always' in rule)) return [];
  const [first, ...later] = rule.always.map((option) => `“${option}”`);
  const order = [first, ...later.map((option) => `failing that ${option}`)].join(', ');
  const figures = `scores ${scoreText(scores[place])} where the learned player scores ${percent(meanOf(learned))}, and random play ${percent(meanOf(random))}`;
  return [`One rule is all there is to it: always take ${order}. With no other thought, that ${figures}.`];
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
  return clauses.length === 0 ? [] : [`When ${whoPlays(tally.plan)} as learned, ${listed(clauses)}.`];
}
