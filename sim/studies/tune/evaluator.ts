// Plays sets of rules: for the search, and then on a fresh seed to confirm what it found.

import { range } from '../../api/dice.js';
import { wholeRules } from '../../base/card-lists.js';
import { InputError, refusalOf } from '../../base/errors.js';
import { rulesFile } from '../../catalogue/rules.js';
import { type AssertionResult, assertionResultOf } from '../../check/result.js';
import { Finishing, impliedTargets, type Target } from '../../check/targets.js';
import { resolveField } from '../../plan/field.js';
import { describePlay } from '../../plan/make-plan.js';
import { readFurtherKeys } from '../../plan/naming.js';
import type { Plan } from '../../plan/plan.js';
import { findMode, type LoadedGame } from '../../plan/registry.js';
import { resolveRules } from '../../plan/rules.js';
import { scheduleOf } from '../../plan/schedule.js';
import { Tally } from '../../reports/tally.js';
import { jackknifed } from '../../stats/jackknife.js';
import { looksUpTo, SequentialTest, zForLooks } from '../../stats/sequential-test.js';
import { rowKeyOf } from '../../worth/tables.js';
import { scoreOf } from '../plans.js';
import { type Session, whyGivenUp } from '../session.js';
import type { GameRange } from './evaluations.js';
import type { Measured } from './result.js';
import type { Point, Space } from './space.js';
import { withParameters } from './strategies.js';
import { asOne, type TunedTable } from './tables.js';
import { joined, missOf, type TargetSamples } from './target-samples.js';

/** A plan, with the targets as they apply to it. */
export interface TableSetup {
  readonly plan: Plan;
  readonly targets: readonly Target[];
}

/** One set of rules, at each number of seats. */
type Setup = readonly TableSetup[];

/** Sets up and plays the games of any point in a space. */
export class RulesEvaluator {
  /** Why each point was passed over: the game refused it, or none of its games ended. */
  readonly refusals: string[] = [];
  private readonly game: LoadedGame;

  constructor(
    game: LoadedGame,
    readonly tables: readonly TunedTable[],
    readonly space: Space,
  ) {
    // The defaults are read once, and not for every point.
    this.game = { ...game, rules: { ...game.rules, defaults: resolveRules(game).rules as object } };
  }

  /** The point as values of `--set`. */
  private settingsOf(point: Point): string[] {
    return this.changesAt(point, false).map(({ key, value }) => `${key}=${JSON.stringify(value)}`);
  }

  private changesAt(point: Point, ofParameters: boolean): { key: string; value: unknown }[] {
    return this.space.changedKnobs(point).flatMap((knob) => {
      const { key, values, isParameter = false } = this.space.knobs[knob];
      return isParameter === ofParameters ? { key, value: values[point[knob]] } : [];
    });
  }

  /** All that differs from the game's defaults, so that the file needs no other. */
  overlayOf(plan: Plan): Promise<string> {
    return rulesFile({ game: this.tables[0].request.game, rules: [wholeRules(plan)] });
  }

  async setUp(point: Point): Promise<Setup> {
    const setup: TableSetup[] = [];
    for (const table of this.tables) setup.push(await this.setUpTable(table, point));
    return setup;
  }

  /** The field is chosen again, as `sim run` would choose it under these rules: a key may change the legal builds. */
  private async setUpTable({ request, plan: base, targetsOf }: TunedTable, point: Point): Promise<TableSetup> {
    const { game } = this;
    const mode = findMode(game, base.mode);
    const { rules, changes } = resolveRules(game, { rules: [wholeRules(base)], set: this.settingsOf(point) });
    const unread = await resolveField(game, mode, rules, request);
    if (unread.length < base.seats) throw new InputError(`these rules leave too few entrants for ${base.seats} seats`);
    const field = readFurtherKeys(mode, rules, unread, base.seats);
    const entrants = withParameters(mode, field.entrants, this.changesAt(point, true));
    const changed = { ...base, ...field, entrants, rules, ruleChanges: changes };
    const plan = { ...changed, ...describePlay(game, changed) };
    return { plan, targets: targetsOf(plan) };
  }

  /** Gives the reason in place of a setup, if the game refuses the point. */
  trySetUp(point: Point): Promise<Setup | string> {
    return this.setUp(point).catch((error: unknown) => refusalOf(error).replace(/^--set \S+: /, ''));
  }

  async play(session: Session, ranges: readonly GameRange[]): Promise<(TargetSamples[] | undefined)[]> {
    const results = await session.map(ranges, async (games) => {
      const setup = await this.trySetUp(games.point);
      if (typeof setup === 'string') return setup;
      const atStops = samplesAtStops(session, setup, games);
      // The search starts from the rules in force, so it cannot pass over those.
      return this.space.changedKnobs(games.point).length === 0 ? atStops : atStops.catch(whyGivenUp);
    });
    this.refusals.push(...results.filter((result) => typeof result === 'string'));
    return results.map((result) => (typeof result === 'string' ? undefined : result));
  }
}

/** Every table plays the same range of games, and their samples follow one another. */
async function samplesAtStops(
  session: Session,
  setup: Setup,
  games: Omit<GameRange, 'point'>,
): Promise<TargetSamples[]> {
  const byTable: TargetSamples[][] = [];
  for (const table of setup) byTable.push(await tableSamples(session, table, games));
  return games.stops.map((_, stop) => byTable.flatMap((atStops) => atStops[stop]));
}

async function tableSamples(
  session: Session,
  { plan, targets }: TableSetup,
  { from, stops }: Omit<GameRange, 'point'>,
): Promise<TargetSamples[]> {
  const measured = [...targets, ...impliedTargets(plan, targets)];
  const rowKeys = measured.map(({ quantity: { option } }) => option && rowKeyOf(plan.rules, option));
  const tally = new Tally(plan);
  const atStops: TargetSamples[] = [];
  for (const to of stops) {
    for await (const batch of session.batches(plan, from + tally.games, to)) tally.add(batch);
    atStops.push(
      measured.map(({ min, max, margin, quantity }, place) => ({
        min,
        max,
        margin,
        sample: quantity.read(tally),
        rowKey: rowKeys[place],
      })),
    );
  }
  return atStops;
}

/** The chance that any of the intervals is wrong. */
const RISK = 0.05;
const [BLOCKS, FEWEST_IN_A_BLOCK] = [20, 50];

/** Judges rules as `sim check` would, on a seed that the search never played, with `games` for each table. */
export async function confirm(session: Session, setup: Setup, seed: number, games: FewestAndMost): Promise<Measured> {
  const measured: (Measured & { seats: number })[] = [];
  for (const table of setup) {
    measured.push({
      ...(await confirmTable(session, table, seed, games, RISK / setup.length)),
      seats: table.plan.seats,
    });
  }
  return asOne(measured);
}

type FewestAndMost = readonly [fewest: number, most: number];

async function confirmTable(
  session: Session,
  { plan, targets }: TableSetup,
  seed: number,
  [fewest, most]: FewestAndMost,
  risk: number,
): Promise<Measured> {
  const ladder = looksUpTo(most, scheduleOf(plan).cycle);
  const looks = ladder.filter((games, place) => games >= fewest || place === ladder.length - 1);
  const z = zForLooks(risk, targets.length, looks.length);
  const test = new SequentialTest(targets, z);
  const finishing = new Finishing(plan, targets, z);
  const tests = [test, finishing.test];
  const tally = new Tally({ ...plan, seed });
  session.expect(looks[0]);
  for (const games of looks) {
    await session.extend(tally, games);
    test.look(targets.map(({ quantity }) => quantity.read(tally)));
    finishing.look(tally);
    const failed = tests.some(({ answers }) => answers.some(({ verdict }) => verdict === 'fail'));
    if (failed || tests.every(({ exhausted }) => exhausted)) break;
  }
  const findings = targets.map(
    (target, place): AssertionResult => assertionResultOf(target, test.answers[place], tally.games, z),
  );
  findings.push(...finishing.findings(tally.games));
  return { games: tally.games, unfinished: tally.unfinished, findings, entrants: scoresOf(tally) };
}

function scoresOf(tally: Tally): Measured['entrants'] {
  return tally.plan.entrants.flatMap(({ label, against }, place) => {
    const { games, score, ...interval } = scoreOf(tally.record([place]));
    return against || score === null ? [] : { label, games, score, ...interval };
  });
}

/**
 * Whether the second rules miss their targets by less than the first, beyond noise. Both play the same fresh games in
 * blocks, and the error is judged by how the difference moves when each block is left out in turn.
 */
export async function comesNearer(
  session: Session,
  setups: readonly [Setup, Setup],
  seed: number,
  games: number,
): Promise<boolean> {
  const cycle = Math.max(...setups.flat().map(({ plan }) => scheduleOf(plan).cycle));
  const size = cycle * Math.ceil(Math.max(FEWEST_IN_A_BLOCK, games / BLOCKS) / cycle);
  session.expect(setups.flat().length * BLOCKS * size);
  const blocks: TargetSamples[][] = [];
  for (const setup of setups) {
    const fresh = setup.map(({ plan, targets }) => ({ plan: { ...plan, seed }, targets }));
    const play = async (block: number): Promise<TargetSamples> =>
      (await samplesAtStops(session, fresh, { from: block * size, stops: [(block + 1) * size] }))[0];
    blocks.push(await session.map(range(BLOCKS), play));
  }
  const gainWithout = (block: number): number => {
    const [before, after] = blocks.map((all) => missOf(all.filter((_, each) => each !== block).reduce(joined)));
    return before - after;
  };
  const { low } = jackknifed(gainWithout(-1), range(BLOCKS).map(gainWithout));
  return low !== null && low > 1e-9;
}
