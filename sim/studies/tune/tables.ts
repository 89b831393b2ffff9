// The numbers of players at which a tune holds its targets, and their results as one.

import { InputError, refusalOf, refuse } from '../../base/errors.js';
import { worthsAsked } from '../../check/quantities.js';
import { seatCountsFor, seatsInWords } from '../../check/seat-counts.js';
import { resolveTargets, type Target } from '../../check/targets.js';
import { makePlan } from '../../plan/make-plan.js';
import type { Plan } from '../../plan/plan.js';
import { sumOf } from '../../stats/linear.js';
import type { WorthAsked } from '../../worth/asking.js';
import type { SeededRequest } from '../study.js';
import { type ConfigLine, parseTarget, whereOf } from './config.js';
import type { Measured } from './result.js';

/** What is played at one number of seats, under the rules as given. */
export interface TunedTable {
  readonly request: SeededRequest;
  readonly plan: Plan;
  /** The options whose worths its targets name. Those targets are left out until the plan measures them. */
  readonly asked: readonly WorthAsked[];
  targetsOf(plan: Plan): Target[];
}

/** From the fewest seats. Targets that do not suit a table are refused here. */
export async function tablesFor(request: SeededRequest, lines: readonly ConfigLine[]): Promise<TunedTable[]> {
  const written = lines.map(parseTarget);
  const whereIs = (place: number): string => whereOf('--target', lines[place]);
  const hasOwn = written.map(({ seats }) => seats !== undefined);
  if (request.seats !== undefined && !hasOwn.includes(false)) {
    throw new InputError(`--seats ${request.seats} would have no effect, since every target has its own seats`);
  }
  // The default count is made plain, so that it is not played twice if a target names it too.
  const usual = hasOwn.includes(false) && hasOwn.includes(true) ? (await makePlan(request)).seats : request.seats;
  const tables: TunedTable[] = [];
  for (const { seats, targets, isUsual } of seatCountsFor(usual, written)) {
    if (targets.length === 0) continue;
    const plan = await makePlan({ ...request, seats }).catch((error: unknown) => {
      const message = refusalOf(error);
      if (isUsual || !message.startsWith('--seats')) throw error;
      refuse(whereIs(targets[0]), message.slice('--'.length));
    });
    const resolve = (each: Plan, places: readonly number[]): Target[] =>
      resolveTargets(
        each,
        places.map((place) => written[place]),
        (at) => whereIs(places[at]),
      );
    const targetsOf = (each: Plan): Target[] =>
      resolve(
        each,
        targets.filter((place) => each.bans || written[place].worth === undefined),
      );
    targetsOf(plan);
    const asked = worthsAsked(
      targets.map((place) => written[place]),
      (at) => whereIs(targets[at]),
    );
    tables.push({ request: { ...request, seats }, plan, asked, targetsOf });
  }
  return tables;
}

/** With several tables, each figure says which it is of. */
export function asOne(tables: readonly (Measured & { readonly seats: number })[]): Measured {
  const [{ seats: _seats, ...first }] = tables;
  if (tables.length === 1) return first;
  const findings = tables.flatMap(({ seats, findings: own }) =>
    own.map((finding) => {
      const [{ figure, label }, table] = [finding, ` with ${seatsInWords(seats)}`];
      return { ...finding, figure: figure + table, label: label && label + table, seats };
    }),
  );
  return {
    games: sumOf(tables.map(({ games }) => games)),
    unfinished: sumOf(tables.map(({ unfinished }) => unfinished)),
    findings,
    entrants: first.entrants,
    bySeats: tables.map(({ seats, games, entrants }) => ({ seats, games, entrants })),
  };
}
