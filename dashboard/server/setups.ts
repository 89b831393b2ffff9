// The New run form, filled in from a stored run or study.
import { isDeepStrictEqual } from 'node:util';
import { showPrecision, withCommas } from '../../sim/base/numbers.js';
import { inlineRoster } from '../../sim/plan/field.js';
import { baseName } from '../../sim/plan/guesswork.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import type { KeptRequest, Plan, PlayRequest } from '../../sim/plan/plan.js';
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
  const isDrawn = request.sample !== undefined || request.roster !== undefined;
  const specs = isDrawn
    ? plan.entrants.flatMap((each) => (each.against ? [] : specOf(each, baseName(each))))
    : request.entrants;
  const rowsOf = (side: 'field' | 'against', given: readonly string[] = []): SideRow[] =>
    given.map((spec) => rowOf(castings[side], castings[side].parse(spec, '--entrant')));
  const setup = {
    ...BLANK_SETUP,
    mode: plan.mode,
    entrants: [...roster.map((draft) => rowOf(castings.field, draft)), ...rowsOf('field', specs)],
    against: rowsOf('against', request.against),
    further: roster[0]?.file?.values,
    strategies: request.strategies?.length ? { [plan.mode]: request.strategies } : {},
    seats: seats === undefined ? {} : { [plan.mode]: String(seats) },
    set,
    seed: String(seed ?? ''),
    stepLimit: String(stepLimit ?? ''),
  };
  return { game: plan.game, setup };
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
  return { game, setup: { ...setup, ...size } };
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
