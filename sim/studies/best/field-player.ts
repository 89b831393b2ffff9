import type { AnyMode } from '../../api/definition.js';
import { range } from '../../api/dice.js';
import type { Casting } from '../../plan/casting.js';
import { describePlay } from '../../plan/make-plan.js';
import { nameField, readFurtherKeys, type Unread } from '../../plan/naming.js';
import type { Plan } from '../../plan/plan.js';
import type { LoadedGame } from '../../plan/registry.js';
import { scheduleOf } from '../../plan/schedule.js';
import type { WinRecord } from '../../reports/counters.js';
import { Tally } from '../../reports/tally.js';
import type { Session } from '../session.js';
import type { Candidate } from './sides.js';

/** Sides in one plan. A tally's memory grows with the square of it. */
const GROUP_SIZE = 64;

const inGroups = <T>(all: readonly T[]): T[][] =>
  range(Math.ceil(all.length / GROUP_SIZE)).map((group) => all.slice(group * GROUP_SIZE, (group + 1) * GROUP_SIZE));

/** Plays any sides against one field. */
export class FieldPlayer {
  /** The games in which a side has each seat, and with two seats meets each opponent in each. */
  readonly gamesInRound: number;
  /** Games are numbered on from group to group, so that no two share dice. */
  private nextGame = 0;

  constructor(
    private readonly game: LoadedGame,
    private readonly mode: AnyMode,
    private readonly casting: Casting,
    private readonly base: Plan,
    readonly opposition: readonly Unread[],
    example: Candidate,
  ) {
    this.gamesInRound = scheduleOf(this.planOf(this.cast([example]))).cycle;
  }

  cast(candidates: readonly Candidate[]): Unread[] {
    const sides = candidates.map(({ members, strategy }) => {
      const draft = {
        members: members.map((build) => ({ fields: Object.entries(build) })),
        where: 'a side in the race',
      };
      return { ...this.casting.check(draft), strategy, against: false };
    });
    return nameField(this.game, this.mode, sides);
  }

  private planOf(sides: readonly Unread[]): Plan {
    const { game, mode, base } = this;
    const plan = { ...base, ...readFurtherKeys(mode, base.rules, [...sides, ...this.opposition], base.seats) };
    return { ...plan, ...describePlay(game, plan) };
  }

  /** Each side's scores over some new rounds. */
  async play(session: Session, sides: readonly Unread[], rounds: number, seed = this.base.seed): Promise<WinRecord[]> {
    const groups = inGroups(sides).map((candidates) => {
      const cycle = candidates.length * this.gamesInRound;
      const from = Math.ceil(this.nextGame / cycle) * cycle;
      this.nextGame = from + rounds * cycle;
      return { candidates, from, to: this.nextGame };
    });
    const scores = await session.map(groups, async ({ candidates, from, to }) => {
      const tally = new Tally({ ...this.planOf(candidates), seed, games: to });
      for await (const batch of session.batches(tally.plan, from, to)) tally.add(batch);
      return candidates.map((_, place) => tally.record([place]));
    });
    return scores.flat();
  }

  /** Candidates are cast a group at a time, since naming a field takes the square of its size. */
  race(session: Session, candidates: readonly Candidate[], rounds: number): Promise<WinRecord[]> {
    const sides = inGroups(candidates).flatMap((group) => this.cast(group));
    return this.play(session, sides, rounds);
  }
}
