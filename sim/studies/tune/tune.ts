// What is the least change that meets some targets? Searches the rules, and confirms what it finds on fresh games.

import { existsSync, statSync } from 'node:fs';
import { needsNetworks } from '../../../workers/learn-ahead.js';
import { InputError, refuse } from '../../base/errors.js';
import { withCommas } from '../../base/numbers.js';
import { systemCause } from '../../base/system-errors.js';
import { shellWord } from '../../base/words.js';
import { worstOf } from '../../check/result.js';
import { describeAssertion } from '../../check/wording.js';
import { refuseUnwritable, writeNew } from '../../files/writing.js';
import { DEFAULT_GAMES } from '../../plan/make-plan.js';
import type { Plan } from '../../plan/plan.js';
import { definitionOf, findMode } from '../../plan/registry.js';
import { withOrigins } from '../../plan/rules.js';
import { scheduleOf } from '../../plan/schedule.js';
import { refuseWhatIsLocked } from '../../plugins/loaded-game.js';
import { strategiesAmong, valueWord } from '../../reports/format.js';
import { dim, lines, paragraphs, section, table, tableSection } from '../../reports/terminal.js';
import { commandLine } from '../command.js';
import { onFreshSeed, requestWarnings } from '../plans.js';
import type { Session } from '../session.js';
import type { Prepared, SeededRequest, Study, StudyKind } from '../study.js';
import { TUNE_COMMAND, type TuneFlags } from './command.js';
import { type ConfigLine, overConfig, readTuneConfig, resolveKnobs, type WrittenKnob, withSeats } from './config.js';
import { Evaluations, type PlayRanges } from './evaluations.js';
import { comesNearer, confirm, RulesEvaluator, type TableSetup } from './evaluator.js';
import {
  changesHeading,
  MARKS,
  searchInWords,
  sideBySide,
  type TunedValue,
  type TuneResult,
  verdictOf,
  WHOSE,
  warningsOf,
  worstFirst,
} from './result.js';
import { gamesToSearch, searchRules } from './search.js';
import { after, type Point, Space } from './space.js';
import { parametersInForce } from './strategies.js';
import { type TunedTable, tablesFor } from './tables.js';

interface TuneOptions extends Omit<TuneFlags, 'vary' | 'targets'> {
  readonly vary?: readonly ConfigLine[] | undefined;
  readonly targets?: readonly ConfigLine[] | undefined;
  /** `--seats` as it was typed. */
  readonly seatCounts?: string | undefined;
  /** Without one, as on a page, the overlay is only in the result. */
  readonly destination?: Destination;
}

/** The search's games, in runs of the mode's usual size. */
const USUAL_RUNS = 300;
/** To measure worths, each game is played about this many times. */
const GAMES_FOR_WORTHS = 10;
const GUIDED_RUNS = 3;
const FIRST_GAMES_EACH = 400;
/** A smaller budget than this many first evaluations would make them smaller. */
const FEWEST_EVALUATIONS = 500;

export const TUNE: StudyKind<TuneOptions, TuneResult> = {
  prepare,
  print: printTune,
  adapts: true,
  fromCommandLine(given, { config, vary = [], targets = [], seatCounts, out, force }) {
    if (force && out === undefined) throw new InputError('--force replaces the file named by --out, and none is named');
    const seats = seatCounts === undefined ? undefined : { counts: seatCounts, where: `--seats ${seatCounts}` };
    const flags = { request: given, vary, targets, seats };
    const { request, ...options } = withSeats(config === undefined ? flags : overConfig(readTuneConfig(config), flags));
    return [request, { ...options, destination: { file: out, force } }];
  },
  failed: ({ outcome, changes, out }, options) =>
    outcome !== 'met' ||
    (out === null && (changes.some(({ isParameter }) => !isParameter) || options.out !== undefined)),
};

async function prepare(request: SeededRequest, options: TuneOptions): Promise<Prepared<TuneResult>> {
  const { vary = [], targets = [], destination: out } = options;
  if (vary.length === 0) throw new InputError('name the rules keys that may vary, as in --vary KEY=1..5');
  if (targets.length === 0) throw new InputError('give a target, as in --target "gap: entrants, max: 10%"');
  const tables = await tablesFor(request, targets);
  const [{ plan }] = tables;
  const game = await definitionOf(plan);
  refuseWhatIsLocked(game, { set: vary.map(String) });
  const knobs = resolveKnobs(plan.rules, vary, parametersInForce(findMode(game, plan.mode), plan.entrants));
  if (out?.file !== undefined && knobs.every(({ isParameter }) => isParameter))
    throw new InputError(`--out ${out.file}: no rules key varies, so there would be nothing to write`);
  const evaluator = new RulesEvaluator(game, tables, new Space(knobs));
  await refuseUselessLines(evaluator, knobs);
  if (out !== undefined) checkDestination(out);

  const usualGames = findMode(game, plan.mode).defaultGames ?? DEFAULT_GAMES;
  const replays = tables.some(({ asked }) => asked.length > 0) ? GAMES_FOR_WORTHS : 1;
  const budget = request.games ?? (USUAL_RUNS * usualGames) / replays;
  const command = commandLine(TUNE_COMMAND, request, options);
  const firstGames = Math.max(...tables.map((table) => firstGamesOf(table.plan, budget, tables.length)));
  const perform = async (session: Session): Promise<TuneResult> => {
    const warnings = requestWarnings(request, plan);
    const measuring: TunedTable[] = [];
    for (const table of tables) {
      const { plans, warnings: doubts } = await session.askingWorths([table.plan], table.asked);
      measuring.push({ ...table, plan: plans[0] });
      warnings.push(...doubts);
    }
    const job = { command, budget, usualGames: Math.ceil(usualGames / replays), firstGames, out };
    return performTune(session, { ...job, evaluator: new RulesEvaluator(game, measuring, evaluator.space) }, warnings);
  };
  return { plan, perform };
}

/** Whole rounds of the schedule, for one of some tables that share the budget. */
function firstGamesOf(plan: Plan, budget: number, tables: number): number {
  const { cycle } = scheduleOf(plan);
  if (budget < cycle * tables)
    throw new InputError(`--games ${budget}: one round of this field takes ${withCommas(cycle * tables)} games`);
  const field = plan.entrants.filter(({ against }) => !against).length;
  const wanted = (FIRST_GAMES_EACH * field) / (field < plan.entrants.length ? 1 : plan.seats);
  return Math.ceil(Math.min(wanted, budget / tables / FEWEST_EVALUATIONS) / cycle) * cycle;
}

/** Some values may be illegal, or legal only along with others, but a line with no legal value is a mistake. */
async function refuseUselessLines(evaluator: RulesEvaluator, knobs: readonly WrittenKnob[]): Promise<void> {
  const { space } = evaluator;
  for (const where of new Set(knobs.map((knob) => knob.where))) {
    let reason: unknown;
    for (const move of space.movesFrom(space.home).filter(({ knob }) => knobs[knob].where === where)) {
      reason = await evaluator.trySetUp(after(space.home, move));
      if (typeof reason !== 'string') break;
    }
    if (typeof reason === 'string') refuse(where, `the game allows none of these values: ${reason}`);
  }
}

interface TuneJob {
  readonly evaluator: RulesEvaluator;
  /** The words after `sim`. */
  readonly command: readonly string[];
  /** The most games for the search, those for each table in a first evaluation, and those in a usual run. */
  readonly budget: number;
  readonly firstGames: number;
  readonly usualGames: number;
  readonly out: Destination | undefined;
}

const ADAPTED =
  'The search kept the players who had learned the old rules, and its answer was tested on players who have adapted. ' +
  'Tune again from these rules, to allow for that.';

const MISLED =
  'The search stopped at rules that fresh games did not bear out, so others may do. Try more --games, or another --seed.';

const OUTCOMES = { pass: 'met', inconclusive: 'unconfirmed', fail: 'missed' } as const;

/** Searches, confirms on a fresh seed, and writes the overlay if the targets are met. */
async function performTune(session: Session, job: TuneJob, earlier: readonly string[]): Promise<TuneResult> {
  const { evaluator, budget, usualGames } = job;
  const { space, refusals } = evaluator;
  // The search keeps the players of the rules as given. Its answer is then confirmed against players who have adapted.
  const given: TableSetup[] = [];
  for (const table of await evaluator.setUp(space.home))
    given.push({ ...table, plan: await session.learnOn(table.plan) });
  // Worths usually lead straight to the answer, so the whole budget is expected only once they have not.
  const guided = given.some(({ plan }) => plan.bans) ? GUIDED_RUNS * usualGames : 0;
  session.expect(Math.min(budget, guided || budget));
  // The search counts the games of one table, and the others play as many.
  const tables = evaluator.tables.length;
  const share = Math.floor(budget / tables);
  const play: PlayRanges = (ranges) => {
    if (guided > 0 && session.played > guided) session.expect(budget - session.played);
    return evaluator.play(session, ranges);
  };
  const evaluations = new Evaluations(play, job.firstGames, share);
  const { evaluation, met, cutShort, exhaustive: triedAllLess } = await searchRules(space, evaluations);

  const tuned: TableSetup[] = [];
  for (const [place, table] of (await evaluator.setUp(evaluation.point)).entries())
    tuned.push({ ...table, plan: await session.adapted(table.plan, given[place].plan) });
  const [{ plan }] = given;
  const changes = changesAt(space, evaluation.point, plan);
  const freshSeed = onFreshSeed(plan).seed;
  // Enough for figures worth showing, though fewer might settle the targets.
  const fewest = Math.min(share, Math.max(evaluations.gamesAt(evaluation.level), usualGames / 5));
  const after = await confirm(session, tuned, freshSeed, [fewest, share]);
  const enough = Math.min(Math.ceil(after.games / tables), usualGames);
  const before = changes.length === 0 ? after : await confirm(session, given, freshSeed, [enough, enough]);

  const outcome = OUTCOMES[worstOf(after.findings.map(({ verdict }) => verdict))];
  // A search that stopped at rules which then failed has not looked at the rest.
  const wasMisled = met && outcome !== 'met';
  const exhaustive = triedAllLess && !wasMisled;
  const better =
    changes.length > 0 && (outcome === 'met' || (await comesNearer(session, [given, tuned], freshSeed, enough)));
  const [tried, games] = [evaluations.tried, evaluations.spent * tables];
  const gamesNeeded = cutShort
    ? Number(Math.max(3 * budget, tables * gamesToSearch(space, evaluations)).toPrecision(2))
    : null;
  const [keys, refused] = [space.knobs.length, refusals.length];
  const search = { keys, tried, refused, games, exhaustive, cutShort, gamesNeeded };
  const change = space.changeOf(evaluation.point);
  const found = { outcome, changes, better, change, seats: plan.seats, freshSeed, before, after, search };
  const ofRules = changes.filter(({ isParameter }) => !isParameter);
  const strategies = strategiesAmong(tuned[0].plan.entrants).filter(
    (each) => !strategiesAmong(plan.entrants).includes(each),
  );
  const overlay =
    outcome === 'met' && (ofRules.length > 0 || changes.length === 0 || job.out?.file)
      ? overlayHeader(job.command, changes) + (await evaluator.overlayOf(tuned[0].plan))
      : null;
  const warnings = [...earlier, ...warningsOf(found, refusals[0], budget)];
  if (wasMisled) warnings.push(MISLED);
  if (outcome !== 'met' && changes.length > 0 && (await needsNetworks((await evaluator.setUp(space.home))[0].plan)))
    warnings.push(ADAPTED);
  let out: string | null = null;
  try {
    if (overlay !== null && job.out && (changes.length > 0 || job.out.file)) out = writeOverlay(job.out, overlay);
  } catch (error) {
    warnings.push(`The overlay was not written, but the stored study has it: ${systemCause(error)}.`);
  }
  return {
    verdict: verdictOf(found, plan.description.noun),
    warnings,
    ...found,
    ...(strategies.length > 0 && { strategies }),
    overlay,
    out,
  };
}

function changesAt(space: Space, point: Point, { rules, ruleChanges, description }: Plan): TunedValue[] {
  const origins = withOrigins(rules, description.stated, ruleChanges);
  return space.changedKnobs(point).map((knob) => {
    const { key, values, home, isParameter } = space.knobs[knob];
    if (isParameter) return { key, from: values[home], to: values[point[knob]], origin: 'changed', isParameter };
    // A key may hold a whole list or map, which is the author's if any part of it is.
    const parts = origins.filter((each) => `${each.key}.`.startsWith(`${key}.`)).map(({ origin }) => origin);
    const origin = (['stated', 'changed'] as const).find((each) => parts.includes(each)) ?? 'ours';
    return { key, from: values[home], to: values[point[knob]], origin };
  });
}

const MOST_ROWS = 40;

function printTune(study: Study<TuneResult>): string {
  const { better, changes, strategies, out } = study;
  const rows = changes.map(({ key, from, to, origin }) => [key, valueWord(from), valueWord(to), WHOSE[origin]]);
  const settings = changes
    .filter(({ isParameter }) => !isParameter)
    .map(({ key, to }) => `--set ${shellWord(`${key}=${JSON.stringify(to)}`)}`)
    .join(' ');
  const players = (strategies ?? []).map((each) => `--strategy ${shellWord(each)}`);
  const playedWith = (rules: string): string => [rules, ...players].filter(Boolean).join(' ');
  const unwritten = better ? `No file was written. Play these rules with: ${playedWith(settings)}` : undefined;
  return paragraphs(
    tableSection(changesHeading(study), 'lrrl', ['Key', 'From', 'To', 'The old value is'], rows),
    section('Targets', targets(study)),
    dim(searchInWords(study, study.noun)),
    out === null ? unwritten : `Wrote ${out}. Play it with: ${playedWith(`--rules ${shellWord(out)}`)}`,
  );
}

function targets(study: TuneResult): string {
  const shown = new Set(worstFirst(study.after.findings).slice(0, MOST_ROWS));
  const rows = sideBySide(study).flatMap(([before, after]) => {
    const { figure, now, interval, allowed } = describeAssertion(after);
    const was = before === undefined ? '' : describeAssertion(before).now;
    return shown.has(after) ? [[figure, was, now, interval, allowed, MARKS[after.verdict]]] : [];
  });
  const more = study.after.findings.length - rows.length;
  return lines(
    table('lrrrrl', ['Figure', 'Before', 'After', 'Interval', 'Allowed', ''], rows),
    more > 0 ? `--json lists ${more} more.` : '',
  );
}

// The rules file that `sim tune` writes.

/** Where the overlay goes. With no file, it is `tuned.yaml`, or the first of `tuned-2.yaml`… that is free. */
type Destination = Pick<TuneFlags, 'force'> & { readonly file?: string | undefined };

function freeName(): string {
  for (let number = 1; ; number++) {
    const file = number === 1 ? 'tuned.yaml' : `tuned-${number}.yaml`;
    if (!existsSync(file)) return file;
  }
}

/** Called before any game is played. */
function checkDestination({ file = freeName(), force }: Destination): void {
  if (existsSync(file) && statSync(file).isDirectory()) throw new InputError(`--out ${file}: it is a folder`);
  if (!/\.ya?ml$/i.test(file)) {
    throw new InputError(
      `--out ${file}: the overlay is YAML, so name it .yaml or .yml; ` +
        '"sim rules --rules tuned.yaml --out tuned.xlsx" makes a spreadsheet of it',
    );
  }
  if (existsSync(file) && !force) throw new InputError(`--out ${file}: the file exists; add --force to replace it`);
  refuseUnwritable(file);
}

function writeOverlay({ file = freeName(), force }: Destination, text: string): string {
  writeNew(file, text, force);
  return file;
}

/** Comments that say where the values came from, and whose they are. */
export function overlayHeader(command: readonly string[], changes: readonly TunedValue[]): string {
  const typed = command.map(shellWord).join(' ');
  const words = typed.replace(/ --(vary|target)/g, ' \\\n $&');
  const text = [
    "Rules found by simulation. The new values are ours, not the author's. To find them again:",
    `sim ${words}`,
    '',
    ...changes.map(
      ({ key, from, to, origin }) => `${key}: ${valueWord(to)}, for ${valueWord(from)} (${WHOSE[origin]})`,
    ),
  ].join('\n');
  const comments = text.split(/\r\n?|\n/).map((line) => `# ${line}`.trimEnd());
  return `${comments.join('\n')}\n`;
}
