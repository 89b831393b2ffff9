// For search in a game with secrets: the ways in which a step could have reached a seat's decision, for all it knows.
//
// Dealing afresh at the decision is not enough, since the step's own variables may hold what it read before: who has the
// higher card, or the options that the other seats are about to be offered. So the step is played again from a redealt
// checkpoint, on other dice, and kept if the seat would see just what it does see. Where that is too rare, as after
// drawing a whole hand, the real step is retraced and the state alone is redealt.
import type { AnyGame, Dice, Mind, Seat, Table } from '../api/contract.js';
import { pickOne } from '../api/dice.js';
import { asText, orNothing, RunError } from '../base/errors.js';
import { type AtDecision, noCampaigns, RecordingTable, type Trail } from './trail.js';
import { optionKey, viewDifference } from './views.js';

export type Redealable = AnyGame & Required<Pick<AnyGame, 'copy' | 'view' | 'redeal'>>;

/** The state before a step, and what has happened in it since. */
export interface Past {
  readonly checkpoint: unknown;
  readonly trail: Trail;
  readonly atDecision?: AtDecision;
}

/** All that a seat knows at a decision. */
interface Knowledge {
  readonly view: unknown;
  readonly options: readonly unknown[];
  /** Its own choices so far in this step. */
  readonly earlier: readonly unknown[];
}

type Searcher = Pick<Mind, 'seat' | 'dice'>;

/** Enough to come on one card out of ten kinds, 99 times in 100. */
const FIRST_TRIES = 44;

export class PossiblePasts {
  private readonly found: Past[] = [];
  private tries = FIRST_TRIES;

  constructor(
    private readonly game: Redealable,
    private readonly me: Searcher,
    private readonly known: Knowledge,
    private readonly real: Past,
  ) {}

  /** A past for one more playout, dealt afresh. */
  next(): Past {
    const { found, game, me } = this;
    for (; this.tries > 0; this.tries--) {
      const fresh = this.guess();
      if (fresh === undefined) continue;
      found.push(fresh);
      this.tries = 1;
      return fresh;
    }
    if (found.length === 0) return { ...this.real, atDecision: (state, together) => this.redealReal(state, together) };
    this.tries = 1;
    // The options of hidden picks were made from that deal, and would not fit another.
    const atDecision: AtDecision = (state, together) => together ?? game.redeal(state, me.seat, me.dice);
    return { ...pickOne(me.dice, found), atDecision };
  }

  private guess(): Past | undefined {
    const { game, me, known } = this;
    const checkpoint = game.copy(this.real.checkpoint);
    let trail: Trail | undefined;
    // A `redeal` may not expect a state from before the deal, so a failure is only a wrong guess.
    orNothing(() => {
      game.redeal(checkpoint, me.seat, me.dice);
      const state = game.copy(checkpoint);
      const recorder: RecordingTable = new RecordingTable(
        new GuessingTable(me, known, () => {
          if (viewDifference(game.view(state, me.seat), known.view) === undefined)
            trail = { open: [...recorder.open], hidden: [...recorder.hidden] };
        }),
      );
      game.step(state, recorder);
    });
    return trail && { checkpoint, trail };
  }

  /** Others' options that were copied from their hands would tell the search what those hands really hold. */
  private redealReal(state: unknown, together: readonly (readonly unknown[])[] = []): void {
    const { game, me } = this;
    const inSight = (): boolean[] =>
      together.map((options, seat) => seat !== me.seat && areInView(options, game.view(state, seat)));
    const before = inSight();
    game.redeal(state, me.seat, me.dice);
    const stale = inSight().findIndex((still, seat) => before[seat] && !still);
    if (stale < 0) return;
    throw new RunError(
      `search cannot deal afresh here, as seat ${stale}'s options in chooseTogether are copied from its secrets; ` +
        'deal the cards in one step and ask in the next, or offer the hand itself',
    );
  }
}

/** Whether the options are cards of some list in a view. Numbers, which may as well be bids, must be all of one. */
function areInView(options: readonly unknown[], view: unknown, met = new Set<unknown>()): boolean {
  if (typeof view !== 'object' || view === null || met.has(view) || options.length === 0) return false;
  met.add(view);
  if (Array.isArray(view)) {
    const [items, offered] = [view, options].map((list) => new Set(list.map(optionKey)));
    const shared = [...offered].filter((option) => items.has(option)).length;
    if (typeof options[0] === 'number' ? shared === offered.size && shared === items.size : shared > 0) return true;
  }
  return Object.values(view).some((part) => areInView(options, part, met));
}

/** Plays a step at random, but for one seat's own earlier choices. `reached` is called if its decision comes again. */
class GuessingTable implements Table<unknown> {
  private readonly dice: Dice;
  private asked = 0;

  constructor(
    private readonly me: Searcher,
    private readonly known: Knowledge,
    private readonly reached: () => void,
  ) {
    this.dice = me.dice;
  }

  roll(sides: number): number {
    return this.dice.roll(sides);
  }

  sum(count: number, sides: number): number {
    return this.dice.sum(count, sides);
  }

  atLeast(count: number, sides: number, target: number): boolean {
    return this.dice.atLeast(count, sides, target);
  }

  choose<Option>(seat: Seat, options: readonly Option[]): Option {
    const { earlier } = this.known;
    const turn = seat === this.me.seat ? this.asked++ : Infinity;
    if (turn < earlier.length) {
      const place = options.findIndex((option) => optionKey(option) === optionKey(earlier[turn]));
      if (place >= 0) return options[place];
      this.asked = Infinity;
    }
    if (turn === earlier.length && asText(options) === asText(this.known.options)) this.reached();
    // The step cannot be stopped, so it runs on, and the rest is thrown away.
    return pickOne(this.dice, options);
  }

  chooseTogether<Option>(options: readonly (readonly Option[])[]): (Option | undefined)[] {
    return options.map((own, seat) => (own.length === 0 ? undefined : this.choose(seat, own)));
  }

  play(): never {
    throw noCampaigns();
  }
}
