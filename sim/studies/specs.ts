import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../base/errors.js';
import { valueAt } from '../base/key-paths.js';
import { BUILT_IN_ROSTER } from '../plan/field.js';
import { baseName, likelyFields } from '../plan/guesswork.js';
import { makePlan } from '../plan/make-plan.js';
import type { Entrant, KeptRequest, Plan, PlayRequest } from '../plan/plan.js';

export { baseName };

const quoted = (text: string): string => (/[,+="]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** An entrant as `--entrant` takes it. A name goes to its only member; with no members, it is a roster's. */
export function specOf({ members, strategy }: Pick<Entrant, 'members'> & { strategy?: string }, name?: string): string {
  const builds = members.map(({ name: _name, ...build }) =>
    Object.entries(build).map(([key, value]) => `${key}=${quoted(String(value))}`),
  );
  const written = new Set(builds.map(String)).size > 1 ? builds : [[name && quoted(name), ...(builds[0] ?? [])]];
  const sides = written.map((parts) => parts.filter(Boolean).join(',')).join('+');
  return [sides, strategy && `strategy=${quoted(strategy)}`].filter(Boolean).join(',');
}

/**
 * Flags that play as a stored run did, so that a study of it has a command. They open no file and hold with any seed.
 * So where the run's own request does not, or gives other games today, its sides are listed: by name, or else in full.
 */
export async function requestOfPlan(plan: Plan, kept?: KeptRequest): Promise<PlayRequest> {
  const { game, mode, seats, seed, stepLimit, entrants } = plan;
  const names = kept?.names ?? entrants.map(baseName);
  const listings = (against: boolean): string[][] =>
    [false, true].map((inFull) =>
      entrants.flatMap((each, place) =>
        each.against === against ? specOf(inFull ? each : { ...each, members: [] }, names[place] ?? undefined) : [],
      ),
    );
  const fields = [
    ...(kept ? fieldAsked(kept) : likelyFields(plan)),
    ...listings(false).map((entrants) => ({ entrants })),
  ];
  const oppositions = [kept?.against, ...listings(true).filter(({ length }) => length > 0)].map((against) => ({
    against,
  }));

  for (const cast of fields.flatMap((each) => oppositions.map((opposition) => ({ ...each, ...opposition })))) {
    const request = { game, mode, seed, set: settingsOf(plan), ...cast };
    const usual = await planOrNothing(request);
    const asked = {
      ...request,
      ...(usual?.seats === seats ? {} : { seats }),
      ...(usual?.stepLimit === stepLimit ? {} : { stepLimit }),
    };
    if (isDeepStrictEqual(essenceOf(await planOrNothing(asked)), essenceOf(plan))) return asked;
  }
  throw new InputError('this run cannot be set up again without its roster file; use the command line, with --roster');
}

function fieldAsked({ entrants, strategies, roster, sample }: KeptRequest): PlayRequest[] {
  const standsAlone = sample === undefined && (roster === undefined || roster === BUILT_IN_ROSTER);
  return standsAlone ? [{ entrants, strategies, roster }] : [];
}

/** A list that has changed its length is set whole. */
function settingsOf({ rules, ruleChanges }: Plan): string[] {
  const keys = ruleChanges.map(({ key, from, to }) => {
    const path = key.split('.');
    const list = path.findIndex((_, depth) => Array.isArray(valueAt(rules, path.slice(0, depth + 1))));
    return (from === undefined || to === undefined) && list >= 0 ? path.slice(0, list + 1).join('.') : key;
  });
  return [...new Set(keys)].map((key) => `${key}=${JSON.stringify(valueAt(rules, key.split('.')))}`);
}

function planOrNothing(request: PlayRequest): Promise<Plan | undefined> {
  return makePlan(request).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    return undefined;
  });
}

/** What decides a plan's games. Names do not. */
function essenceOf(plan: Plan | undefined): unknown {
  const sides = plan?.entrants.map((each) => [each.memberBuilds, each.strategy, each.against, each.extras, each.team]);
  return JSON.parse(JSON.stringify([plan?.rules, plan?.seats, plan?.extras, sides]));
}
