// Managers for the season: one who picks evenly, and the matchmaker with his form guide.
import type {
  Dice,
  Frozen,
  Game,
  Holder,
  Member,
  Mind,
  Seat,
  Strategy,
  StrategyContext,
  StrategyDefinition,
} from '../../sim/api/index.js';
import { pickOne, range } from '../../sim/api/index.js';
import type { Bout, Move } from '../../sim/games/wrestlefest/bout-state.js';
import type { Royale, RoyaleAction } from '../../sim/games/wrestlefest/royale.js';
import type { Rules, Wrestler } from '../../sim/games/wrestlefest/rules.js';
import { drawLowest } from '../../sim/games/wrestlefest/season/booking.js';
import { matchGame } from '../../sim/games/wrestlefest/season/ring.js';
import type { Decision, Match, Season, Title } from '../../sim/games/wrestlefest/season/state.js';
import { exclusiveTitlesOf, matchesFor, NO_TITLE } from '../../sim/games/wrestlefest/season/state.js';

type Manager = StrategyDefinition<Rules, Season, number>;
type SeasonContext = StrategyContext<Rules, Season, number>;

/** How a stable's wrestlers fight. */
export interface Style {
  readonly name: string;
  readonly bout: StrategyDefinition<Rules, Bout, Move>;
  readonly royale: StrategyDefinition<Rules, Royale, RoyaleAction>;
}

/** A style's strategy for each kind of match in a season. */
function wrestlersIn(style: Style, context: SeasonContext): Record<string, Strategy<never, unknown>> {
  const { rules, field } = context;
  const strategies = matchesFor(field.extras as readonly Title[]).map((mode) => {
    const game = matchGame(rules, mode) as Game<Member, never, never>;
    return [mode, style[mode === 'royale' ? 'royale' : 'bout'].create({ ...context, mode, game, parameters: {} })];
  });
  return Object.fromEntries(strategies);
}

export function uniformManager(style: Style): Manager {
  return {
    description: `The manager picks evenly among his options, and his wrestlers fight as ${style.name}.`,
    create: (context) => ({
      choose: (_season, options, me) => pickOne(me.dice, options),
      within: wrestlersIn(style, context),
    }),
  };
}

/** Fixed, so that a manager judges alike in every run and on every worker. */
const SEED = 2001;
/** A thousand put each chance within about three points. A field of very many builds gets fewer, to start as fast. */
const MOST_TRIALS = 1000;
const FEWEST_TRIALS = 10;
const TRIALS_IN_ALL = 120_000;
const ROYALES = 2000;
const NOBODY = -1;
const UNFINISHED = -2;
/** If this many trials of a match all reach the step limit, from the first on, it is taken to have no winner. */
const ENDLESS_AFTER = 3;

/** Plays one match, and gives the winner's seat, `NOBODY` or `UNFINISHED`. */
type Trial = (wrestlers: readonly Wrestler[]) => number;

/** The odds of a field's builds in one kind of match, from a small seeded simulation. */
class FormGuide {
  private readonly points: number;
  private readonly builds: readonly Wrestler[];
  /** A build's place in `builds`, by its code. */
  private readonly places: number[] = [];
  /** The chance that one build beats another, at `winner × builds + loser`. A royale has no such pairs. */
  private readonly wins: Float64Array;
  /** By build: its chance against a wrestler of the field, with draws as halves; or of winning a royale. */
  private readonly forms: readonly number[];

  constructor(context: SeasonContext, match: Match, strategy: Strategy<never, unknown>) {
    const { rules } = context;
    const field = context.field.sides.flatMap(({ members }) => members as readonly Wrestler[]);
    this.points = rules.buildPoints;
    const byCode = new Map(field.map((wrestler) => [this.codeOf(wrestler), wrestler]));
    this.builds = [...byCode].sort(([a], [b]) => a - b).map(([, wrestler]) => wrestler);
    this.builds.forEach((build, place) => {
      this.places[this.codeOf(build)] = place;
    });
    this.wins = new Float64Array(this.builds.length ** 2);

    const seats = match === 'royale' ? context.field.seats : 2;
    const game = matchGame(rules, match);
    const inEverySeat = range(seats).map(() => strategy);
    const trials = context.trials(game, inEverySeat, SEED);
    const trial: Trial = (wrestlers) => {
      const outcome = trials.play(
        game.start(wrestlers.map((wrestler) => ({ name: wrestler.name, members: [wrestler] }))),
      );
      if (outcome === undefined) return UNFINISHED;
      return outcome.drawn ? NOBODY : outcome.top[0];
    };
    if (match === 'royale') {
      this.forms = this.tryRoyales(trial, trials.dice, seats);
    } else {
      this.tryPairs(trial);
      this.forms = this.builds.map((build) => this.against(build, field));
    }
  }

  beats(wrestler: Wrestler, rival: Wrestler): number {
    return this.wins[this.placeOf(wrestler) * this.builds.length + this.placeOf(rival)];
  }

  form(wrestler: Wrestler): number {
    return this.forms[this.placeOf(wrestler)];
  }

  private tryPairs(trial: Trial): void {
    const { builds, wins } = this;
    const pairs = (builds.length * (builds.length + 1)) / 2;
    const trials = Math.max(FEWEST_TRIALS, Math.min(MOST_TRIALS, Math.floor(TRIALS_IN_ALL / pairs)));
    for (let a = 0; a < builds.length; a++) {
      for (let b = 0; b <= a; b++) {
        const share = a === b ? 0.5 / trials : 1 / trials;
        for (let number = 0, unfinished = 0; number < trials && unfinished < ENDLESS_AFTER; number++) {
          const winner = trial([builds[a], builds[b]]);
          if (winner === UNFINISHED && unfinished === number) unfinished++;
          if (winner >= 0) wins[winner === 0 ? a * builds.length + b : b * builds.length + a] += share;
        }
      }
    }
  }

  /** Rings are drawn from the builds, and every royale counts for all who are in it. */
  private tryRoyales(trial: Trial, dice: Dice, seats: number): number[] {
    const records = this.builds.map(() => ({ entered: 0, won: 0 }));
    for (let number = 0, unfinished = 0; number < ROYALES && unfinished < ENDLESS_AFTER; number++) {
      const ring = range(seats).map(() => pickOne(dice, this.builds));
      const winner = trial(ring);
      if (winner === UNFINISHED && unfinished === number) unfinished++;
      ring.forEach((build, seat) => {
        records[this.placeOf(build)].entered++;
        if (seat === winner) records[this.placeOf(build)].won++;
      });
    }
    return records.map(({ entered, won }) => won / Math.max(1, entered));
  }

  private against(build: Wrestler, field: readonly Wrestler[]): number {
    const lead = field.reduce((sum, rival) => sum + this.beats(build, rival) - this.beats(rival, build), 0);
    return (1 + lead / field.length) / 2;
  }

  private placeOf(wrestler: Wrestler): number {
    return this.places[this.codeOf(wrestler)];
  }

  /** Stamina is whatever points are left. */
  private codeOf({ speed, strength }: Wrestler): number {
    return speed * (this.points + 1) + strength;
  }
}

const anyOption = (): boolean => true;

/** Takes the option with the best odds. Ties are drawn, so that a wrestler's place in his stable counts for nothing. */
class Matchmaker implements Strategy<Season, number> {
  readonly within: Readonly<Record<string, Strategy<never, unknown>>>;
  private readonly guides = new Map<string, FormGuide>();

  constructor(style: Style, context: SeasonContext) {
    this.within = wrestlersIn(style, context);
    for (const [match, strategy] of Object.entries(this.within)) {
      // The tag team is fixed, so there is nothing to pick.
      if (match !== 'tag') this.guides.set(match, new FormGuide(context, match as Match, strategy));
    }
  }

  choose(season: Frozen<Season>, options: readonly number[], me: Mind): number {
    const costs = options.map((option) => -this.worth(season, me.seat, option));
    return options[drawLowest(me.dice, costs, anyOption)];
  }

  private worth(season: Frozen<Season>, seat: Seat, option: number): number {
    const { stables, titles, holders } = season;
    const { kind, title, member } = season.decision as Decision;
    if (kind === 'keep') return this.guideTo(titles[option].match).form(stables[seat].members[member as number]);

    const match = title === NO_TITLE ? 'singles' : titles[title].match;
    const wrestler = stables[seat].members[option];
    if (kind !== 'challenger' || match === 'royale') return this.guideTo(match).form(wrestler);
    const champion = holders[title] as Holder;
    const odds = this.guideTo(match).beats(wrestler, stables[champion.seat].members[champion.member as number]);
    // A champion who wins a second title only sends one to a series, in which his stable has one entrant of many.
    return exclusiveTitlesOf(season, seat, option).length > 0 ? odds / stables.length : odds;
  }

  private guideTo(match: Match): FormGuide {
    return this.guides.get(match) as FormGuide;
  }
}

export function matchmaker(style: Style): Manager {
  return {
    description: `Picks holders and challengers by their simulated odds; his wrestlers fight as ${style.name}.`,
    create: (context) => new Matchmaker(style, context),
  };
}
