// Measures a trained player on fresh games: how strong it is, how it plays, and what that does to the balance.
import { inWorker, type Learned } from '../../workers/learning.js';
import type { Pool } from '../../workers/pool.js';
import { solveAhead } from '../../workers/solve-all.js';
import { refusalOf } from '../base/errors.js';
import type { LearnedFile } from '../learner/file.js';
import type { Plan } from '../plan/plan.js';
import type { Recaster } from '../plan/recasting.js';
import { OPTIMAL } from '../plan/registry.js';
import { scheduleOf } from '../plan/schedule.js';
import { fairnessWarnings } from '../reports/endless.js';
import { listed, strategiesAmong } from '../reports/format.js';
import { namesIn } from '../reports/shown-names.js';
import { Tally } from '../reports/tally.js';
import { whyNoPerfectPlay } from '../solver/solvable.js';
import { scoreDifference } from '../stats/differences.js';
import { type Moments, scoreInterval } from '../stats/intervals.js';
import { brokenFindings, rulesToTry } from './broken.js';
import { changesBetween } from './changes.js';
import type { Appraisal, Scored } from './result.js';
import {
  bySeatInWords,
  exploitInWords,
  habitsInWords,
  outplayedInWords,
  strengthInWords,
  togetherInWords,
} from './wording.js';

interface Player extends Pick<Learned, 'exploit'> {
  /** As the recaster's game knows it. */
  readonly name: string;
  readonly file: LearnedFile;
  readonly decisionsInAGame: number;
}

export interface AppraisalOptions {
  readonly data: string | undefined;
  readonly signal: AbortSignal;
  /** For its score against the default. All other counts follow from it. */
  readonly games: number | undefined;
  /** Told what share is played of the games that have been set going. Those against perfect play come later. */
  readonly onMeasuring?: ((share: number) => void) | undefined;
}

/** Measuring it against the default takes about this share of the decisions that it practised, within these games. */
const GAMES = { share: 0.4, fewest: 400, most: 100_000 };
/** Shares of those games. */
const [FOR_OTHERS, FOR_RANKING, FOR_RULES] = [0.15, 0.5, 0.08];
/** A score against perfect play. */
const FAR_FROM_PERFECT = 0.4;
/** Behind the default. */
const FAR_BEHIND = 0.1;
const MOST_WATCHED = 30_000;
/** Perfect play is worked out only where that takes a moment, unless the solver's cache has it. */
const PERFECT = { positions: 40_000, builds: 2 };

const fieldOf = (tally: Tally): Moments => tally.record(tally.placesOf(false));

const scored = (record: Moments): Scored => ({
  score: record.sum / record.count,
  ...scoreInterval(record),
  games: record.count,
});

export async function appraise(
  recaster: Recaster,
  player: Player,
  pool: Pool,
  options: AppraisalOptions,
): Promise<Appraisal> {
  const { name, file, decisionsInAGame } = player;
  const { plan, usual, own, rivalsOwn } = recaster;
  const { signal } = options;
  const wanted = Math.round((GAMES.share * file.decisions) / decisionsInAGame);
  const games = options.games ?? Math.max(GAMES.fewest, Math.min(GAMES.most, wanted));
  // Training rolled the dice of its own seed and the next.
  let seed = (file.seed % 2 ** 52) + 1;
  let [played, planned] = [0, 0];
  const play = async (given: Plan, share: number): Promise<Tally> => {
    const { cycle } = scheduleOf(given);
    const count = Math.max(Math.min(games, GAMES.fewest), Math.round(share * games));
    const tally = new Tally({
      ...given,
      seed: ++seed,
      games: count < cycle ? count : cycle * Math.round(count / cycle),
    });
    planned += tally.plan.games;
    await solveAhead(tally.plan, pool, { data: options.data, signal });
    for await (const batch of pool.play(tally.plan, { signal })) {
      tally.add(batch);
      played += batch.count;
      options.onMeasuring?.(played / planned);
    }
    signal.throwIfAborted();
    return tally;
  };

  const contest = recaster.against([name]);
  const opposition = listed(strategiesAmong(contest.entrants.filter(({ against }) => against))) || usual;
  const others = [...new Set([...(plan.seats === 1 ? [] : rivalsOwn), 'random'])].filter((each) => each !== opposition);
  // Where the sides are alike, the scores against the others say how those rank already.
  const inItsPlace =
    plan.seats === 1 || plan.description.fixedSeats ? [...new Set([usual, ...own, 'random'])] : [usual];
  const practice = { plan: JSON.stringify(recaster.forPractice()), sparring: [], file };
  const watching = inWorker(pool, 'habits', { ...practice, seed: ++seed, decisions: Math.min(MOST_WATCHED, games) });
  const trying = watching.then((habits) => {
    const rules = rulesToTry(habits);
    const task = { ...practice, seed: seed + 100, rules, games: Math.max(GAMES.fewest, Math.round(FOR_RULES * games)) };
    return rules.length === 0
      ? { rules, results: [] }
      : inWorker(pool, 'rules', task).then((results) => ({ rules, results }));
  });
  const [main, rest, instead, asUsual, asLearned, habits, tried] = await Promise.all([
    play(contest, 1),
    Promise.all((plan.seats === 1 ? [] : others).map((each) => play(recaster.against([name], each), FOR_OTHERS))),
    Promise.all(inItsPlace.map((each) => play(recaster.against([each]), each === usual ? 1 : FOR_OTHERS))),
    play(recaster.allPlaying(usual), FOR_RANKING),
    play(recaster.allPlaying(name), FOR_RANKING),
    watching,
    trying,
  ]);
  const perfect = await perfectContest(recaster, name, pool, options);
  const againstPerfect = typeof perfect === 'object' ? [{ ...perfect, tally: await play(perfect.plan, 1) }] : [];

  const par = evenShare(instead[0], recaster) ?? fieldOf(instead[0]);
  const { change, low, high } = scoreDifference(par, fieldOf(main));
  const { ranking, sentences: changes } = changesBetween(asUsual, asLearned, usual);
  // Perfect play holds its own against itself, so the learner can be judged only where the sides are alike.
  const outplayed = againstPerfect
    .map(({ tally }) => scored(fieldOf(tally)))
    .find(({ high }) => recaster.field === recaster.rivals && high < FAR_FROM_PERFECT);
  const outplayedBy = outplayed ? OPTIMAL : high < -FAR_BEHIND ? usual : undefined;
  const broken = brokenFindings(tried, habits, asLearned, outplayedBy, file.unaided);
  const figures = {
    usual,
    against: [
      { strategy: opposition, ...scored(fieldOf(main)) },
      ...rest.map((tally, place) => ({ strategy: others[place], ...scored(fieldOf(tally)) })),
      ...againstPerfect.map(({ tally, among }) => ({
        strategy: OPTIMAL,
        ...scored(fieldOf(tally)),
        ...(among && { among }),
      })),
    ],
    instead: instead.map((tally, place) => ({
      strategy: inItsPlace[place],
      ...scored(place === 0 ? par : fieldOf(tally)),
      games: tally.games,
    })),
    gain: { change, low, high },
  };
  const { game, mode, seats, ruleChanges, description } = asLearned.plan;
  const strength = asLearned.winTogether
    ? togetherInWords(usual, fieldOf(asUsual), fieldOf(asLearned))
    : [
        strengthInWords(figures, asLearned.plan),
        outplayed && outplayedInWords(outplayed),
        bySeatInWords(usual, instead[0], main),
        exploitInWords(usual, player.exploit, figures.against[0]),
      ]
        .filter(Boolean)
        .join(' ');
  return {
    ...figures,
    game,
    mode,
    seats,
    ruleChanges,
    description,
    whyNotPerfect: typeof perfect === 'string' ? perfect : null,
    habits,
    isOpposed: recaster.field !== recaster.rivals,
    ranking,
    isBroken: broken.isBroken,
    conclusions: { strength, habits: habitsInWords(habits, usual), changes, broken: broken.sentences },
    warnings: [
      ...new Set([main, asLearned].flatMap((tally) => fairnessWarnings(tally.plan, tally.games, tally.unfinished))),
    ],
  };
}

/** As good as exact. */
const NO_NOISE = 1e15;

/** Among copies of itself, a strategy has just an even share of each game's one win, and no games need say so. */
function evenShare(tally: Tally, { field, rivals, plan: { seats } }: Recaster): Moments | undefined {
  const isMirror = field === rivals && seats > 1 && (seats === 2 || field.length === 1);
  const total = tally.record([...tally.plan.entrants.keys()]).sum;
  if (!isMirror || Math.abs(total - tally.games) > 1e-3) return undefined;
  return { count: NO_NOISE, sum: NO_NOISE / seats, squares: NO_NOISE / seats };
}

/**
 * The whole field if that has been solved, or else a few of it. Text says why neither; nothing, that the game has no
 * such play.
 */
async function perfectContest(
  recaster: Recaster,
  name: string,
  pool: Pool,
  { data, signal }: AppraisalOptions,
): Promise<{ plan: Plan; among?: string[] } | string | undefined> {
  const { field, rivals, plan, playable, rivalsOwn } = recaster;
  if (plan.seats !== 2 || whyNoPerfectPlay(playable) !== undefined || rivalsOwn.includes(OPTIMAL)) return undefined;
  const isFew = field.length <= PERFECT.builds && rivals.length <= PERFECT.builds;
  const few = field.filter((_, place) => place === 0 || place === Math.floor(field.length / 2));
  const tries = [{ sides: field, mostPositions: isFew ? PERFECT.positions : 0 }];
  if (!isFew && field === rivals) tries.push({ sides: few, mostPositions: PERFECT.positions });
  let reason = '';
  for (const { sides, mostPositions } of tries) {
    const contest = recaster.against([name], OPTIMAL, sides);
    try {
      await solveAhead(contest, pool, { data, signal, mostPositions });
      return sides === field ? { plan: contest } : { plan: contest, among: namesIn(contest).slice(0, sides.length) };
    } catch (error) {
      reason = refusalOf(error).replace(/^cannot solve this game: /, '');
    }
  }
  return reason;
}
