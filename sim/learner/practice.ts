// Plays games of practice, and adds up what each decision teaches: actor-critic, along each seat's own decisions.
import type { AnyStrategy, Mind, Outcome, Seat } from '../api/contract.js';
import { LIMITS } from '../base/limits.js';
import { scoreIn } from '../engine/play.js';
import { Arena, AT_RANDOM, chanceOf, type Lead, leadOf, type Venue } from './arena.js';
import type { Course, Lesson } from './course.js';
import { BYTES } from './network.js';
import type { Weigher } from './player.js';
import { TAPE } from './workshop.js';

/** What some games added to the gradients. All are whole numbers, so that they add up alike in any order. */
export interface Totals {
  /** The effort spent: every decision, whoever made it. */
  spent: number;
  learned: number;
  /** The sum of the advantages' sizes, in millionths. */
  surprise: number;
}

/** A decision, as it lies on the tape. */
class Noted {
  seat: Seat = 0;
  lists = 0;
  out = 0;
  chances = 0;
  options = 0;
  pick = 0;
  mixes = false;
  /** The option to imitate, or -1. */
  taught = -1;
  entropy = 0;
  lead = 0;
}

/** What follows a decision, for its seat. Chances are counted from a half. */
class Future {
  /** What the critic expected at the next decision, of the score and of the further change in the lead. */
  win = 0;
  progress = 0;
  /** The next decision's advantages in each. */
  toWin = 0;
  toProgress = 0;
  lead = 0;
}

/** In advantages of the usual size. A freak would otherwise overflow the gradients. */
const LARGEST = 40;
/** A teacher's choice is taken as this sure, so that the other options are still tried afterwards. */
const TRUST = 0.95;
/** A game of many steps and few decisions counts as a decision for every so many. */
const STEPS_A_DECISION = 4;
/** In tenths: how often it plays its teacher's choice, and not its own, while it imitates. */
const FOLLOWS = 7;
/** How much the teacher's choice, and the critic's errors, count beside an advantage of the usual size. */
const [IMITATION, CRITIC] = [2, 0.7];
/** A pull towards even chances, as a share of the bonus for entropy. Unlike that bonus, it revives a forgotten option. */
const REVIVAL = 0.07;
/** How much less a change in the lead counts for each decision that it is away. */
const DISCOUNT = 0.99;
/** The sides of the die that draws a choice. */
const FINE = 2 ** 30;
/** What a game's number is hashed for. */
const [RIVAL, OTHER_RIVAL, COMPANY, EACH_SEAT] = [1, 2, 3, 4];

const within = (value: number, most: number): number => Math.max(-most, Math.min(most, value));

export class Practice {
  /** The share of a lesson's games against the game's strategies that are played so. */
  sparring = 1;
  private readonly arena: Arena;
  private readonly lead: Lead | undefined;
  private readonly learner: AnyStrategy = { choose: (state, options, me) => this.decide(state, options, me) };
  private readonly rivals: AnyStrategy[];
  /** By seat, while it imitates. */
  private readonly teachers: (AnyStrategy | undefined)[] = [];
  private readonly noted: Noted[] = [];
  /** By seat, going backwards through a game. */
  private readonly futures: Future[];
  private readonly odds = new Float64Array(LIMITS.learnedOptions);
  private count = 0;
  private asked = 0;
  private at = 0;

  constructor(
    private readonly venue: Venue,
    private readonly course: Course,
    private readonly weigher: Weigher,
    private readonly bench: Record<'gradients' | 'tape', number>,
  ) {
    this.arena = new Arena(venue, course.seed);
    this.lead = course.progress && leadOf(venue, course.progress);
    this.rivals = course.sparring.map((name) => venue.strategies.get(name) as AnyStrategy);
    this.futures = Array.from({ length: venue.seats }, () => new Future());
  }

  /** `usual` is the usual size of an advantage. */
  play(number: number, lesson: Lesson, usual: number, totals: Totals): void {
    const { arena, venue, learner } = this;
    const own = arena.seatIn(number);
    const rival = this.rivalIn(number, lesson);
    // At a large table, one learner among the rest would learn little from each game.
    const company = venue.seats > 2 && venue.alike ? chanceOf(number, COMPANY) / 2 : 0;
    [this.count, this.asked, this.at] = [0, 0, this.bench.tape];
    let others = 0;
    const outcome = arena.play(number, (seat, itsOwn) => {
      const isUnlike = !venue.alike && seat > 0;
      this.teachers[seat] = !lesson.imitates ? undefined : isUnlike ? itsOwn : this.rivals[0];
      if (venue.challengerIn !== undefined && seat !== own) {
        others++;
        return itsOwn;
      }
      if (seat === own || rival === undefined || chanceOf(number, EACH_SEAT + seat) < company) return learner;
      others++;
      return isUnlike && rival !== AT_RANDOM ? itsOwn : rival;
    });
    const asOne = this.course.opposed && others === 0 && outcome !== undefined;
    totals.surprise += Math.round(1e6 * this.learn(outcome, lesson, usual, asOne));
    totals.learned += this.count;
    const asked = venue.alike ? (this.asked * venue.seats) / (venue.seats - others) : this.asked;
    totals.spent += Math.ceil(Math.max(asked, arena.steps / STEPS_A_DECISION));
  }

  /** Who takes the other seats in a game. With none, it plays them all. */
  private rivalIn(number: number, { mix }: Lesson): AnyStrategy | undefined {
    const { rivals } = this;
    const drawn = chanceOf(number, RIVAL) / this.sparring;
    if (drawn < mix.best) return rivals[0];
    if (drawn < mix.best + mix.others) return rivals[Math.floor(chanceOf(number, OTHER_RIVAL) * rivals.length)];
    return drawn < mix.best + mix.others + mix.random ? AT_RANDOM : undefined;
  }

  private decide(state: unknown, options: readonly unknown[], me: Mind): unknown {
    const { length } = options;
    if (length === 1) return options[0];
    const { weigher, odds, at } = this;
    const { view } = this.venue.game;
    const best = weigher.weigh(0, view === undefined ? state : view(state, me.seat), me.seat, options, at, 1);
    const { numbers, logits } = weigher;
    const top = numbers[logits + best];
    let total = 0;
    for (let option = 0; option < length; option++) {
      odds[option] = option === best ? 1 : Math.exp(numbers[logits + option] - top);
      total += odds[option];
    }
    // Each logit gives way to its logarithmic chance, and the chances themselves follow.
    const shift = top + Math.log(total);
    let [pick, left, entropy] = [best, (me.dice.roll(FINE) - 0.5) / FINE, 0];
    for (let option = 0; option < length; option++) {
      const chance = odds[option] / total;
      numbers[logits + option] -= shift;
      numbers[logits + length + option] = chance;
      entropy -= chance * numbers[logits + option];
      if (left >= 0 && left < chance) pick = option;
      left -= chance;
    }
    const teacher = this.teachers[me.seat];
    const taught = teacher === undefined ? -1 : options.indexOf(teacher.choose(state, options, me));
    if (taught >= 0 && me.dice.roll(10) <= FOLLOWS) pick = taught;

    this.asked++;
    if (at > this.bench.tape + TAPE) return options[pick];
    if (this.count === this.noted.length) this.noted.push(new Noted());
    const noted = this.noted[this.count++];
    noted.seat = me.seat;
    noted.lists = at;
    noted.out = weigher.out;
    noted.chances = logits;
    noted.options = length;
    noted.pick = pick;
    noted.mixes = weigher.mixes;
    noted.taught = taught;
    noted.entropy = entropy;
    noted.lead = this.lead === undefined ? 0 : this.lead(state, me.seat);
    this.at = logits + 2 * length;
    return options[pick];
  }

  /**
   * Goes back through the game's decisions, and gives the sum of their advantages' sizes. With `asOne`, the second seat's
   * are read as the first's turned over, so that a choice is judged at the very next one, whoever makes it.
   */
  private learn(outcome: Outcome | undefined, lesson: Lesson, usual: number, asOne: boolean): number {
    const { lead, weigher } = this;
    const { numbers, kernel } = weigher;
    const { trace, progressWeight } = lesson;
    this.futures.forEach((future, seat) => {
      future.win = scoreIn(outcome, seat) - 0.5;
      future.toWin = future.progress = future.toProgress = 0;
      future.lead = lead === undefined ? 0 : lead(this.arena.state, seat);
    });
    let surprise = 0;
    for (let turn = this.count - 1; turn >= 0; turn--) {
      const noted = this.noted[turn];
      const future = this.futures[asOne ? 0 : noted.seat];
      const sign = asOne && noted.seat === 1 ? -1 : 1;
      const win = sign * (1 / (1 + Math.exp(-numbers[noted.out])) - 0.5);
      future.toWin = future.win - win + trace * future.toWin;
      future.win = win;
      if (lead !== undefined) {
        const [expected, now] = [sign * numbers[noted.out + 1], sign * noted.lead];
        future.toProgress = future.lead - now + DISCOUNT * (future.progress + trace * future.toProgress) - expected;
        future.progress = expected;
        future.lead = now;
      }
      const advantage = sign * (future.toWin + progressWeight * future.toProgress);
      surprise += Math.abs(advantage);
      this.writeSlopes(
        noted,
        within(advantage / usual, LARGEST),
        noted.mixes ? lesson.entropyWhenMixing : lesson.entropy,
      );
      kernel.learn(
        0,
        this.bench.gradients * BYTES,
        noted.lists * BYTES,
        noted.options,
        noted.out * BYTES,
        CRITIC * within((sign * future.toWin) / usual, LARGEST),
        CRITIC * within((sign * future.toProgress) / usual, LARGEST),
      );
    }
    return surprise;
  }

  /** In place of each option's logarithmic chance: how much its logit should rise. */
  private writeSlopes({ chances, options, pick, taught, entropy }: Noted, advantage: number, bonus: number): void {
    const { numbers } = this.weigher;
    for (let option = 0; option < options; option++) {
      const chance = numbers[chances + options + option];
      const slope =
        taught >= 0
          ? IMITATION * ((option === taught ? TRUST : 0) + (1 - TRUST) / options - chance)
          : advantage * ((option === pick ? 1 : 0) - chance) -
            bonus * chance * (numbers[chances + option] + entropy) +
            REVIVAL * bonus * (1 / options - chance);
      numbers[chances + option] = Math.abs(slope) < 1e-3 ? 0 : slope;
    }
  }
}
