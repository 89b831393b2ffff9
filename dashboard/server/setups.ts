// The New run form, filled in from a stored run or study.
import { isDeepStrictEqual } from 'node:util';
import { showPrecision, withCommas } from '../../sim/base/numbers.js';
import { drawSample, inlineRoster, playable } from '../../sim/plan/field.js';
import { baseName } from '../../sim/plan/guesswork.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import type { KeptRequest, Plan, PlayRequest } from '../../sim/plan/plan.js';
import type { SideDraft } from '../../sim/plan/spec.js';
import { changesToday, requestOfPlan, settingsOf, specOf } from '../../sim/runs/run-again.js';
import type { BestResult } from '../../sim/studies/best/result.js';
import type { Study } from '../../sim/studies/study.js';
import type { TuneResult } from '../../sim/studies/tune/result.js';
import { BLANK_SETUP, type Setup, type SideRow } from '../setup.js';
import { castingsOf, rowOf } from './side-rows.js';

export interface Filled {
  readonly game: string;
  readonly setup: Setup;
}

async function setupOf(request: PlayRequest): Promise<Filled> {
  const plan = await makePlan(request);
  const { game, mode, seats, seed, stepLimit } = request;
  const set = settingsOf(plan);
  const cast = { game, mode, set };
  const roster = request.sides === undefined ? [] : inlineRoster(request.sides, (await castingsOf(cast)).mode);
  const castings = await castingsOf(cast, roster);
  const drawn = request.sample === undefined ? [] : drawSample(castings.field, request.sample, plan.seed);
  const listed = request.roster === undefined ? roster : playable(castings.field);
  const rowsIn = (drafts: readonly SideDraft[]): SideRow[] => drafts.map((draft) => rowOf(castings.field, draft));
  const rowsOf = (side: 'field' | 'against', given: readonly string[] = []): SideRow[] =>
    given.map((spec) => rowOf(castings[side], castings[side].parse(spec, '--entrant')));
  const given = rowsOf('field', request.entrants);
  // As on the command line, naming some of the game's roster leaves out the rest.
  const picksFromRoster = request.roster !== undefined && given.some((row) => row.listed !== undefined);
  const setup = {
    ...BLANK_SETUP,
    mode: plan.mode,
    entrants: [...(picksFromRoster ? [] : rowsIn(listed)), ...given, ...rowsIn(drawn)],
    against: rowsOf('against', request.against),
    further: roster[0]?.file?.values,
    strategies: request.strategies?.length ? { [plan.mode]: request.strategies } : {},
    seats: seats === undefined ? {} : { [plan.mode]: String(seats) },
    set,
    seed: String(seed ?? ''),
    stepLimit: String(stepLimit ?? ''),
  };
  return { game: plan.game, setup: withStrategyShared(setup) };
}

/** A strategy that every row has is the run's, so that picking another changes them all. */
function withStrategyShared(setup: Setup): Setup {
  const [strategy, another] = new Set(setup.entrants.map((row) => row.strategy));
  if (!strategy || another !== undefined) return setup;
  return {
    ...setup,
    entrants: setup.entrants.map((row) => ({ ...row, strategy: '' })),
    strategies: { [setup.mode]: [strategy] },
  };
}

/** A spec has no place for the name of a team whose members differ. */
function withTeamNames(rows: readonly SideRow[], plan: Plan, kept: KeptRequest | undefined): readonly SideRow[] {
  const names = plan.entrants.flatMap((each, place) =>
    each.against ? [] : [kept ? kept.names[place] : baseName(each)],
  );
  const isNameless = ({ team, members }: SideRow): boolean =>
    team === '' && members.length > 1 && members.every(({ name }) => name === '');
  return rows.length === names.length
    ? rows.map((row, place) => (isNameless(row) ? { ...row, team: names[place] ?? '' } : row))
    : rows;
}

export async function setupOfRun(plan: Plan, kept: KeptRequest | undefined): Promise<Filled> {
  const request =
    kept?.sides === undefined
      ? await requestOfPlan(plan, kept)
      : { ...kept, rules: [], set: settingsOf({ ...plan, ruleChanges: await changesToday(plan) }) };
  const { game, setup } = await setupOf(request);
  const size =
    plan.precision === undefined
      ? { games: withCommas(plan.games) }
      : { precision: showPrecision(plan.precision).slice(1) };
  return { game, setup: { ...setup, ...size, entrants: withTeamNames(setup.entrants, plan, kept) } };
}

/** What a study found, ready to play on a fresh seed: a tune's rules and strategies, or the picks of `best`. */
export async function setupOfStudy(study: Study, { seed, ...asked }: PlayRequest): Promise<Filled> {
  const { game, setup } = await setupOf({ ...asked, seed, ...(await foundBy(study, { ...asked, seed })) });
  return { game, setup: { ...setup, seed: '' } };
}

async function foundBy(study: Study, request: PlayRequest): Promise<PlayRequest> {
  if (study.kind === 'tune') {
    const { changes, strategies } = study as Study<TuneResult>;
    const edits = changes.flatMap(({ key, to, isParameter }) => (isParameter ? [] : `${key}=${JSON.stringify(to)}`));
    return { set: [...(request.set ?? []), ...edits], ...(strategies && { strategies }) };
  }
  if (study.kind !== 'best') return {};
  const { entrants, seats } = await makePlan(request);
  const opposed = entrants.some(({ against }) => against);
  const met = seats === 1 ? [] : entrants.filter(({ against }) => against === opposed);
  const { against: casting } = await castingsOf(request);
  // A side that is as the game's roster has it goes by its name.
  const against = met.map((side) => {
    const name = baseName(side);
    const isListed = name !== undefined && casting.mentions({ members: [{ name, fields: [] }], where: '' }).length > 0;
    const listed = isListed && casting.check(casting.parse(name, '--against')).members.map(({ build }) => build);
    const isSame = isDeepStrictEqual(
      listed,
      side.members.map(({ name: _name, ...build }) => build),
    );
    return specOf(isSame ? { ...side, members: [] } : side, name);
  });
  return {
    entrants: (study as Study<BestResult>).builds.map(({ spec }) => spec),
    against,
    roster: undefined,
    sample: undefined,
  };
}
