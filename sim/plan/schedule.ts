import { pickOne, range, shuffle } from '../api/dice.js';
import { InputError } from '../base/errors.js';
import { withCommas } from '../base/numbers.js';
import { SCHEDULE_STREAM, SeededDice } from '../engine/seeded-dice.js';
import type { Plan } from './plan.js';
import type { ShardChoice } from './shard.js';
import { type Clashes, clashesAmong } from './unique-traits.js';

/** Who sits where in each game. It depends on the game's number alone, so any prefix of a run is an even sample. */
export interface Schedule {
  /** After each run of this many games, every entrant of the field has had every seat equally often. */
  readonly cycle: number;
  /**
   * Only where a unique trait keeps the field from playing equally often: the games that each is sure of in a cycle.
   * In those it has every seat equally often, and in any others it is as likely to have one seat as another.
   */
  readonly fewest?: number;
  /** Where lineups are not drawn: after how many games each comes round again. */
  readonly period?: number;
  /** Indexes into the plan's entrants, by seat. The array is only good until the next call. */
  lineup(game: number): readonly number[];
}

type Seating = Pick<Plan, 'entrants' | 'seats' | 'seed' | 'description'>;

export function scheduleOf({ entrants, seats, seed, description }: Seating): Schedule {
  const field = entrants.filter(({ against }) => !against).length;
  const opponents = range(entrants.length).slice(field);
  const dice = new SeededDice(seed, 0, SCHEDULE_STREAM);
  const fieldSeats = description.fixedSeats ? 1 : seats;
  const clashes = seats === 1 ? undefined : clashesAmong(entrants, description.unique);
  if (seats > 2 && clashes !== undefined) {
    if (opponents.length === 0 && clashes.areRegular) return drawnKinds(clashes.kinds, seats, dice);
    const schedule = drawnTables(field, clashes, seats, fieldSeats, dice);
    return opponents.length === 0 ? { ...schedule, fewest: seats } : schedule;
  }
  if (seats > 2 && opponents.length > 0) return drawnOpponents(field, opponents, seats, fieldSeats, dice);
  if (seats !== 2) return drawnGroups(field, seats, dice);

  const everyPair = opponents.length > 0 ? crossPairs(field, opponents) : roundRobin(field);
  const pairs = everyPair.filter(([one, other]) => !clashes?.between(one, other));
  const lineups = description.fixedSeats ? pairs : pairs.flatMap((pair) => [pair, pair.toReversed()]);
  return {
    cycle: lineups.length,
    ...(clashes && fewestIfUneven(lineups, field)),
    period: lineups.length,
    lineup: (game) => lineups[game % lineups.length],
  };
}

function fewestIfUneven(lineups: readonly number[][], field: number): Pick<Schedule, 'fewest'> {
  const games = new Array<number>(field).fill(0);
  for (const lineup of lineups) for (const place of lineup) if (place < field) games[place]++;
  return games.every((count) => count === games[0]) ? {} : { fewest: Math.min(...games) };
}

/** The circle method: in each round everyone plays once, but for one bye if they are an odd number. */
function roundRobin(entrants: number): number[][] {
  const circle = entrants % 2 === 0 ? entrants - 1 : entrants;
  return range(circle).flatMap((round) => {
    const pairs = range((circle - 1) / 2).map((step) => [
      (round + step + 1) % circle,
      (round + circle - step - 1) % circle,
    ]);
    return circle < entrants ? [[round, circle], ...pairs] : pairs;
  });
}

function crossPairs(field: number, opponents: readonly number[]): number[][] {
  return range(opponents.length).flatMap((round) =>
    range(field).map((entrant) => [entrant, opponents[(entrant + round) % opponents.length]]),
  );
}

/**
 * Each cycle shuffles the field into a ring and gives every seat a place on it; the ring then turns once a game.
 * Drawing the places afresh, rather than seating neighbours, keeps an entrant from meeting the same rivals all cycle.
 */
function drawnGroups(field: number, seats: number, dice: SeededDice): Schedule {
  const lineup = range(seats);
  let drawnFor = -1;
  let ring: number[] = [];
  let places: number[] = [];
  return {
    cycle: field,
    lineup(game) {
      const cycle = Math.floor(game / field);
      if (cycle !== drawnFor) {
        dice.moveTo(cycle);
        ring = shuffle(dice, range(field));
        places = shuffle(dice, range(field), seats);
        drawnFor = cycle;
      }
      for (let seat = 0; seat < seats; seat++) lineup[seat] = ring[(places[seat] + game) % field];
      return lineup;
    },
  };
}

/** One of the field, in each of `fieldSeats` seats in turn, with the other seats drawn from the opponents. */
function drawnOpponents(
  field: number,
  opponents: readonly number[],
  seats: number,
  fieldSeats: number,
  dice: SeededDice,
): Schedule {
  return {
    cycle: field * fieldSeats,
    lineup(game) {
      dice.moveTo(game);
      const others = shuffle(dice, [...opponents], seats - 1).slice(0, seats - 1);
      return others.toSpliced(Math.floor(game / field) % fieldSeats, 0, game % field);
    },
  };
}

/**
 * For kinds of one size, such as each faction with each strategy. The kinds go round a ring as in `drawnGroups`, once
 * for each of their members, who take turns in a seat from a start that is drawn for that kind and seat.
 */
function drawnKinds(kinds: Clashes['kinds'], seats: number, dice: SeededDice): Schedule {
  const [count, size] = [kinds.length, kinds[0].length];
  const lineup = range(seats);
  const starts = range(count * seats);
  let drawnFor = -1;
  let ring: number[] = [];
  let places: number[] = [];
  return {
    cycle: count * size,
    lineup(game) {
      const lap = Math.floor(game / count);
      const cycle = Math.floor(lap / size);
      if (lap !== drawnFor) {
        // A cycle's starts and its laps' rings each have dice of their own, so that no table comes round again.
        if (drawnFor < 0 || cycle !== Math.floor(drawnFor / size)) {
          dice.moveTo(2 * cycle);
          for (let at = 0; at < starts.length; at++) starts[at] = dice.roll(size);
        }
        dice.moveTo(2 * lap + 1);
        ring = shuffle(dice, range(count));
        places = shuffle(dice, range(count), seats);
        drawnFor = lap;
      }
      for (let seat = 0; seat < seats; seat++) {
        const kind = ring[(places[seat] + game) % count];
        lineup[seat] = kinds[kind][(starts[kind * seats + seat] + lap) % size];
      }
      return lineup;
    },
  };
}

/** As `drawnOpponents`, but each of the others is drawn from those who can still sit. */
function drawnTables(field: number, clashes: Clashes, seats: number, fieldSeats: number, dice: SeededDice): Schedule {
  const pick = (places: readonly number[]): number => pickOne(dice, places);
  return {
    cycle: field * fieldSeats,
    lineup(game) {
      dice.moveTo(game);
      // Those drawn last had the least choice, so their order must not decide their seats.
      const others = shuffle(dice, clashes.tableFor(game % field, seats, pick) as number[]);
      return others.toSpliced(Math.floor(game / field) % fieldSeats, 0, game % field);
    },
  };
}

/** The plan, cut down to one share. Shares are whole cycles where there are enough, so that each is an even sample. */
export function withShard(plan: Plan, choice: ShardChoice | undefined): Plan {
  if (choice === undefined) return plan;
  const { index, of } = choice;
  if (of > plan.games) {
    throw new InputError(`--shard ${index}/${of}: there are more shards than the ${withCommas(plan.games)} --games`);
  }
  const { cycle } = scheduleOf(plan);
  const unit = plan.games >= of * cycle ? cycle : 1;
  const units = BigInt(Math.floor(plan.games / unit));
  const endOf = (shard: number): number =>
    shard === of ? plan.games : unit * Number((units * BigInt(shard)) / BigInt(of));
  return { ...plan, shard: { index, of, from: endOf(index - 1), to: endOf(index) } };
}
