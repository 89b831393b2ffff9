// A worker thread's first look at a game's options: which there are, how they are used, and what a ban does to a strategy.
import { InputError, messageOf } from '../sim/base/errors.js';
import { HotCode } from '../sim/engine/hot-code.js';
import type { Decision } from '../sim/engine/restricted-play.js';
import type { Plan } from '../sim/plan/plan.js';
import { definitionOf } from '../sim/plan/registry.js';
import { blameAmong } from '../sim/plugins/blame.js';
import { bundlesOf } from '../sim/plugins/bundles.js';
import { GAME, heartbeat, whileBare } from '../sim/plugins/heartbeat.js';
import { withoutFreezing } from '../sim/plugins/snapshot.js';
import { type Rate, rateOf } from '../sim/stats/intervals.js';
import type { Task } from './backend.js';
import type { BanTrials } from './ban-trials.js';
import { compilerOf } from './compiled-plan.js';

export interface SurveyTask extends Pick<Task, 'supervision' | 'policies'> {
  /** As JSON. */
  readonly plan: string;
  readonly games: number;
  /** How many of the options, from the most taken, to try a ban of. */
  readonly tried: number;
  /** Sets of options to ban together, to see whether that keeps a side from them. */
  readonly together?: readonly (readonly string[])[];
}

/** What one side of the field did with an option, at decisions that had another. */
export interface OptionUse {
  readonly label: string;
  /** Those that it was an answer to, where the game says. */
  readonly questions: readonly string[];
  /** Whether every seat and every entrant of the field was offered it, as far as the games can tell. */
  readonly isForAll: boolean;
  /** Of games. */
  readonly offered: Rate;
  /** Of the times that it was offered. */
  readonly taken: Rate;
  /** The share of those in which a player who chose among the names at random would take it. */
  readonly byChance: number;
  /** From a few games in which the side wanted it and could not have it. */
  readonly underBan: UnderBan | null;
}

export interface UnderBan {
  readonly games: number;
  readonly unfinished: number;
  /** The decisions that the ban changed, and those at which the strategy would pick nothing else. */
  readonly decisions: number;
  readonly insisted: number;
  /** What was played most often in its place: at all of those, and at the second kind. */
  readonly instead: string | null;
  readonly insteadWhenInsisting: string | null;
}

export interface Survey {
  readonly games: number;
  /** From the most taken. */
  readonly options: readonly OptionUse[];
  /** For `Bans`: from the one that is taken most readily. */
  readonly standIns: readonly string[];
  /** For each of `together`: how often a side still takes one, having nothing else, as a share of how often it did. */
  readonly leaks: readonly number[];
}

/** A failure travels as data: an error thrown across threads loses its class. */
export type SurveyReply = { readonly result: Survey } | { readonly failure: string; readonly refused: boolean };

/** A long game is surveyed in fewer games, though in no fewer than these. */
const ENOUGH = { offers: 2_000_000, games: 100 };
const MOST_NAMES = 20_000;
const GAMES_UNDER_A_BAN = 40;
/** Search takes long over each. */
const GAMES_UNDER_A_FORESEEN_BAN = 3;

export async function surveyTask(task: SurveyTask): Promise<SurveyReply> {
  const plan: Plan = JSON.parse(task.plan);
  const bundles = bundlesOf(plan);
  try {
    const loaded = await definitionOf(plan);
    const trialsWith = (standIns: readonly string[]): BanTrials => {
      const [compiler] = withoutFreezing(() =>
        compilerOf({ ...plan, bans: { each: [], standIns } }, loaded, task.policies),
      );
      return compiler.bare(new HotCode()).banTrials as BanTrials;
    };
    const work = (): Survey => survey(trialsWith, task);
    return { result: bundles.length === 0 ? work() : whileBare(bundles[0], work) };
  } catch (error) {
    return {
      failure: messageOf(bundles.length > 0 ? blameAmong(bundles, error) : error),
      refused: error instanceof InputError,
    };
  }
}

function survey(trialsWith: (standIns: readonly string[]) => BanTrials, task: SurveyTask): Survey {
  const free = trialsWith([]);
  const counts = new Map<string, Count>();
  const inThisGame = new Set<Count>();
  /** The games of each seat and each entrant. */
  const played = new Map<string, number>();
  let [games, offers] = [0, 0];
  const chosen = ({ seat, question, options, nameOf }: Decision, choice: unknown): void => {
    if (seat !== free.seat) return;
    const names = new Set(options.map(nameOf));
    offers += options.length;
    if (names.size < 2) return;
    const taken = nameOf(choice);
    for (const name of names) {
      const count = counts.get(name) ?? new Count(name);
      counts.set(name, count);
      inThisGame.add(count);
      count.offer(question, name === taken, 1 / names.size);
    }
    if (counts.size > MOST_NAMES)
      throw new InputError('the game has too many different options to tell apart; name their kinds with "optionName"');
  };
  for (; games < task.games && (games < ENOUGH.games || offers < ENOUGH.offers); games++) {
    heartbeat[GAME] = games;
    free.play(games, undefined, { chosen });
    const side = [`seat ${free.seat}`, `entrant ${free.entrant}`];
    for (const group of side) played.set(group, (played.get(group) ?? 0) + 1);
    for (const count of inThisGame) count.endGame(games, side);
    inThisGame.clear();
  }

  const all = [...counts.values()].sort((a, b) => b.takes - a.takes || b.offers - a.offers);
  const standIns = all
    .slice(0, Math.max(task.tried, MOST_STAND_INS))
    .sort((a, b) => b.takes / b.offers - a.takes / a.offers)
    .map(({ label }) => label);
  const banned = task.tried > 0 ? trialsWith(standIns) : undefined;
  const options = all.map((count, place) => ({
    ...count.use(games, played),
    underBan: banned && place < task.tried && count.takes > 0 ? tryBan(banned, count) : null,
  }));
  const leaks = (task.together ?? []).map((labels) => {
    const usually = labels.reduce((sum, label) => sum + (counts.get(label)?.takes ?? 0), 0);
    return forcedTakes(free, labels, games) / Math.max(1, usually);
  });
  return { games, options, standIns, leaks };
}

/** Only at decisions that would otherwise have been a choice. */
function forcedTakes(trials: BanTrials, labels: readonly string[], games: number): number {
  let takes = 0;
  const chosen = ({ seat, options, nameOf }: Decision, choice: unknown): void => {
    if (seat === trials.seat && labels.includes(nameOf(choice)) && new Set(options.map(nameOf)).size > 1) takes++;
  };
  const ban = { options: labels };
  for (heartbeat[GAME] = 0; heartbeat[GAME] < games; heartbeat[GAME]++) trials.play(heartbeat[GAME], ban, { chosen });
  return takes;
}

const MOST_STAND_INS = 500;

/** One option's running totals. One game's offers are not independent, so the sums that allow for it are kept too. */
class Count {
  offers = 0;
  takes = 0;
  readonly takenIn: number[] = [];
  private readonly questions = new Set<string>();
  private readonly offeredTo = new Set<string>();
  private readonly shared = { pairs: 0, sums: 0, products: 0 };
  private games = 0;
  private byChance = 0;
  private earlier = { offers: 0, takes: 0 };

  constructor(readonly label: string) {}

  offer(question: string | undefined, isTaken: boolean, chance: number): void {
    this.offers++;
    this.takes += +isTaken;
    this.byChance += chance;
    if (question !== undefined && this.questions.size < MOST_QUESTIONS) this.questions.add(question);
  }

  endGame(game: number, side: readonly string[]): void {
    for (const group of side) this.offeredTo.add(group);
    const [offers, takes] = [this.offers - this.earlier.offers, this.takes - this.earlier.takes];
    this.earlier = { offers: this.offers, takes: this.takes };
    this.games++;
    this.shared.pairs += offers * (offers - 1);
    this.shared.sums += takes * (offers - 1);
    this.shared.products += takes * (takes - 1);
    if (takes > 0 && this.takenIn.length < GAMES_UNDER_A_BAN) this.takenIn.push(game);
  }

  use(games: number, played: ReadonlyMap<string, number>): Omit<OptionUse, 'underBan'> {
    return {
      label: this.label,
      questions: [...this.questions].sort(),
      isForAll: [...played].every(
        ([group, its]) => this.offeredTo.has(group) || (its * this.games) / games < SURELY_OFFERED,
      ),
      offered: rateOf(this.games, games),
      taken: rateOf(this.takes, this.offers, this.shared),
      byChance: this.byChance / this.offers,
    };
  }
}

const MOST_QUESTIONS = 8;
/** A side that should have had this many offers, and had none, is never offered it. */
const SURELY_OFFERED = 15;

function tryBan(trials: BanTrials, { label, takenIn }: Count): UnderBan {
  const [played, forInsisting] = [new Map<string, number>(), new Map<string, number>()];
  const replaced = (name: string, insisted: boolean): void => {
    for (const counts of insisted ? [played, forInsisting] : [played]) counts.set(name, (counts.get(name) ?? 0) + 1);
  };
  const games = takenIn.slice(0, trials.isForeseen ? GAMES_UNDER_A_FORESEEN_BAN : undefined);
  const ban = { options: [label] };
  const unfinished = games.filter((game) => {
    heartbeat[GAME] = game;
    return trials.play(game, ban, { replaced }) === undefined;
  });
  const total = (counts: Map<string, number>): number => [...counts.values()].reduce((sum, each) => sum + each, 0);
  const commonest = (counts: Map<string, number>): string | null =>
    [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null;
  return {
    games: games.length,
    unfinished: unfinished.length,
    decisions: total(played),
    insisted: total(forInsisting),
    // One who looks ahead is never asked what it would have taken.
    instead: trials.isForeseen ? null : commonest(played),
    insteadWhenInsisting: commonest(forInsisting),
  };
}
