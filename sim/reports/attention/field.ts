// Whose scores can fairly be compared. A gap between a good player and a careless one is no fault of the game.
import { groupBy } from '../../base/key-paths.js';
import { allPlayAlike, type Choice, choicesAmong } from '../findings/choices.js';
import { highest } from '../findings/evidence.js';
import type { Tally } from '../tally.js';

/** Some choices that play one strategy, pooled. */
export interface Style extends Pick<Choice, 'label' | 'record'> {
  readonly choices: readonly Choice[];
}

export interface Field {
  /** Those that are played equally well. */
  readonly peers: readonly Choice[];
  /** Whether they are the whole field and nothing else. */
  readonly whole: boolean;
  /** The game's own strategies, if each played the same builds. */
  readonly styles: readonly Style[];
  /** Any other strategies, whose scores are not held against the game. */
  readonly setAside: readonly string[];
}

/** The strategies that come with every game differ in skill, and are not ways to play that it offers. */
const isSkill = (strategy: string): boolean => /^(random|mcts|optimal|learned)(:|$)|\.json$/.test(strategy);

const buildsOf = (choices: readonly Choice[]): string =>
  JSON.stringify(choices.map(({ entrant }) => entrant.memberBuilds.join()).sort());

/** `opponents` are as for `findingsOf`. A lone entrant is compared with them, if they are of its kind. */
export function fieldOf(tally: Tally, opponents: readonly number[]): Field {
  const own = choicesAmong(tally, tally.placesOf(false));
  const withRivals = own.length === 1 && !tally.plan.description.fixedSeats && !tally.winTogether;
  const all = allPlayAlike(tally) ? [] : withRivals ? [...own, ...choicesAmong(tally, opponents)] : own;
  const byStrategy = [...groupBy(all, ({ entrant }) => entrant.strategy)].map(([label, choices]): Style => {
    return { label, choices, record: tally.record(choices.flatMap(({ places }) => places)) };
  });
  if (byStrategy.length < 2) return { peers: all, whole: all.length === own.length, styles: [], setAside: [] };

  const [skills, styles] = [true, false].map((skill) => byStrategy.filter(({ label }) => isSkill(label) === skill));
  const crossed = new Set(byStrategy.map(({ choices }) => buildsOf(choices))).size === 1;
  const groups = [styles.flatMap(({ choices }) => choices), ...skills.map(({ choices }) => choices)];
  const peers = crossed
    ? highest(byStrategy, ({ record }) => record.sum / record.count).choices
    : highest(groups, ({ length }) => length);
  const isJudged = (strategy: string): boolean =>
    (crossed && styles.length > 1 && !isSkill(strategy)) ||
    (peers.length > 1 && peers.some(({ entrant }) => entrant.strategy === strategy));
  return {
    peers,
    whole: peers.length === all.length && all.length === own.length,
    styles: crossed ? styles : [],
    setAside: byStrategy.map(({ label }) => label).filter((strategy) => !isJudged(strategy)),
  };
}
