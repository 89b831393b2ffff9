// What differs between two runs, besides their results.
import { isDeepStrictEqual } from 'node:util';
import { isWithin, rowChange } from '../../base/card-lists.js';
import { isSheetFile } from '../../files/sheets/sheet.js';
import type { Entrant, Plan, RuleChange } from '../../plan/plan.js';
import { listed, listedUpTo } from '../format.js';
import { fullBuild } from '../shown-names.js';

const NAMES_LISTED = 3;

/** An entrant that is in both runs under one name, with another build. */
export interface Rebuilt {
  readonly label: string;
  readonly before: string;
  readonly after: string;
}

export function rebuiltEntrants(before: Plan, after: Plan): Rebuilt[] {
  const byLabel = new Map(after.entrants.map((entrant) => [entrant.label, entrant]));
  return before.entrants.flatMap((old) => {
    const now = byLabel.get(old.label);
    if (now === undefined || isDeepStrictEqual(statsOf(old), statsOf(now))) return [];
    const builds = [fullBuild(old, before.description), fullBuild(now, after.description)];
    // A build leaves out what is the default, and the default itself may be what changed.
    const [from, to] = builds[0] === builds[1] ? [old, now].map(inFull) : builds;
    return { label: old.label, before: from, after: to };
  });
}

const statsOf = ({ members }: Entrant): object[] => members.map(({ name: _name, ...stats }) => stats);

const inFull = (entrant: Entrant): string =>
  statsOf(entrant)
    .map((stats) =>
      Object.entries(stats)
        .map(([key, value]) => `${key}:${value}`)
        .join(' '),
    )
    .join(' + ');

export function rebuiltWarnings(rebuilt: readonly Rebuilt[]): string[] {
  if (rebuilt.length === 0) return [];
  const [{ label, before, after }] = rebuilt;
  if (rebuilt.length === 1) return [`The stats of ${label} changed between the runs, from ${before} to ${after}.`];
  const names = listedUpTo(
    NAMES_LISTED,
    rebuilt.map((each) => each.label),
  );
  return [`The stats of ${names} changed between the runs.`];
}

export function setupWarnings(before: Plan, after: Plan): string[] {
  const aspects: Record<string, (plan: Plan) => unknown> = {
    mode: ({ mode }) => mode,
    [`number of seats (${before.seats} and ${after.seats})`]: ({ seats }) => seats,
    entrants: ({ entrants }) => new Set(entrants.map(({ label, against }) => `${label} ${against}`)),
    strategies: ({ entrants }) => new Set(entrants.map(({ strategy, against }) => `${strategy} ${against}`)),
    'step limit': ({ stepLimit }) => stepLimit,
    'version of the game': ({ versions }) => versions.game,
  };
  const differs = (name: string): boolean => !isDeepStrictEqual(aspects[name](before), aspects[name](after));
  const differing = Object.keys(aspects).filter(differs);
  if (differing.length === 0) return [];
  const ofSeats =
    'A score means something else at another number of seats, so one that moved may be no better or worse.';
  return [
    `The runs differ in their ${listed(differing)}, which can move scores too.`,
    ...(before.seats === after.seats ? [] : [ofSeats]),
  ];
}

/** A run may have been made on another kind of machine, so either slash ends a folder. */
const nameOfFile = (path: string): string => path.replace(/^.*[/\\]/, '');

/** A sentence for each of the designer's own files that was edited between the runs. `rules` are all that differ. */
export function editedFiles(before: Plan, after: Plan, rules: readonly RuleChange[]): string[] {
  const code = (after.versions.plugins ?? []).flatMap(({ kind, file, hash }) => {
    const old = before.versions.plugins?.find((each) => each.kind === kind && each.file === file);
    if (old === undefined || old.hash === hash) return [];
    const unseen = kind === 'game' ? ' Changes to its code are not listed among the rules.' : '';
    return `The ${kind} file ${nameOfFile(file)}, or one that it imports, changed between the runs.${unseen}`;
  });
  const defaults = rules.filter((change) => isOfDefaults(change, before, after));
  const sheets = (after.cardLists ?? []).filter(
    (list) =>
      before.cardLists?.some(({ key, source }) => key === list.key && source === list.source) &&
      isSheetFile(list.source) &&
      defaults.some(({ key }) => isWithin(key, list)),
  );
  const names = new Set(sheets.map(({ source }) => nameOfFile(source)));
  return [...code, ...[...names].map((name) => `The spreadsheet ${name} changed between the runs.`)];
}

/** Whether a difference is in the game's own values, rather than in what a run laid over them. */
function isOfDefaults({ key, from, to }: RuleChange, before: Plan, after: Plan): boolean {
  const [old, now] = [before, after].map(({ ruleChanges }) => ruleChanges.find((change) => change.key === key));
  const overlaps = (change: RuleChange): boolean =>
    change.key !== key && rowChange(change) !== 'reordered' && (isWithin(key, change) || isWithin(change.key, { key }));
  // Where a run added or removed the whole card, the game's own value is not known.
  const isRecast = [...before.ruleChanges, ...after.ruleChanges].some(overlaps);
  return !isRecast && !isDeepStrictEqual(old ? old.from : from, now ? now.from : to);
}
