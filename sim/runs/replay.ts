import { compilePlan } from '../../workers/compiled-plan.js';
import { BatchRecorder } from '../../workers/play-batch.js';
import type { Seat } from '../api/contract.js';
import { InputError, messageOf } from '../base/errors.js';
import { withCommas } from '../base/numbers.js';
import { type Drawn, type InnerStory, type Line, NarratingTable } from '../engine/narrating-table.js';
import { gameLoop } from '../engine/play.js';
import { SeatStory } from '../engine/seat-story.js';
import type { MeasureDescription } from '../plan/description.js';
import type { Entrant, Plan } from '../plan/plan.js';
import { type TitleHistory, titleHistories } from '../reports/titles/campaign.js';
import { type Batch, RESULTS, seatColumn } from '../results/columns.js';
import { readPart } from '../store/arrow-read.js';
import type { StoredRun } from '../store/runs.js';
import { asOfToday, type ColumnDifference, differencesIn, versionChanges } from './code-changes.js';

type Values = Readonly<Record<string, number | string | boolean>>;

interface ReplaySeat extends Pick<Entrant, 'label' | 'name' | 'build' | 'strategy' | 'members'> {
  readonly seat: number;
  readonly result: (typeof RESULTS)[number] | null;
  readonly measures: Values;
}

/** One game, played again from its dice with the commentary on. */
export interface Story {
  readonly seats: readonly ReplaySeat[];
  /** The seat as which it is told, if it is not told in full. */
  readonly seenBy: Seat | null;
  readonly lines: readonly Line[];
  /** A campaign's games, numbered from 0 in the order played. `Line.inner` points into them. */
  readonly innerGames: readonly InnerStory[];
  /** Only a finished campaign has any. */
  readonly titles: readonly TitleHistory[];
  readonly measures: Values;
  /** What went wrong, if the game broke off with an error. Results are then `null`. */
  readonly failure: string | null;
}

export interface Replay extends Story {
  readonly run: string;
  readonly game: number;
  /** Whether every column came out as stored; `null` if the run does not hold this game. */
  readonly matchesStored: boolean | null;
  readonly differences: readonly ColumnDifference[];
  /** The versions raised since the run was made, each as a clause. With any, its games may no longer be the same. */
  readonly changes: readonly string[];
}

/** One of a campaign's games. */
export interface InnerReplay extends InnerStory, Pick<Replay, 'run' | 'game' | 'matchesStored'> {
  readonly inner: number;
  /** What the campaign's own story says of it. */
  readonly summary: string | null;
}

/** Tells the story of one game of a plan. `row` is the game's result as a run would store it. */
export async function narrate(
  plan: Plan,
  game: number,
  seenBy?: Seat,
  drawn?: Drawn,
): Promise<Story & { row: Batch | undefined }> {
  const compiled = await compilePlan(plan);
  const state = compiled.start(game);
  const entrants = compiled.lineup.map((place) => plan.entrants[place]);
  const names = entrants.map(({ name }) => name);
  const table = new NarratingTable(
    compiled.table,
    names,
    compiled.game,
    state,
    seenBy === undefined ? drawn : undefined,
  );
  const own =
    seenBy === undefined
      ? undefined
      : new SeatStory(compiled.table, compiled.game, state, seenBy, names[seenBy], drawn === 'own');
  let row: Batch | undefined;
  let failure: string | null = null;
  try {
    const recorder = new BatchRecorder(compiled);
    recorder.begin(1);
    recorder.record(state, gameLoop(own ?? compiled.game, table, plan.stepLimit)(state));
    row = recorder.finish(game);
  } catch (error) {
    failure = messageOf(error);
  }

  const { measures, seatMeasures } = plan.description;
  const seats = entrants.map(({ label, name, build, strategy, members }, seat) => {
    const result = row === undefined ? null : RESULTS[row.columns[seatColumn('result', seat)][0]];
    return { seat, label, name, build, strategy, members, result, measures: valuesOf(row, seatMeasures, seat) };
  });
  const [{ lines }, { innerGames }] = [own ?? table, table];
  const titles = titleHistories(plan, row);
  return { seats, seenBy: seenBy ?? null, lines, innerGames, titles, measures: valuesOf(row, measures), failure, row };
}

export function openInnerGame({ run, game, lines, innerGames, matchesStored }: Replay, inner: number): InnerReplay {
  if (innerGames[inner] === undefined) {
    const held = innerGames.length === 0 ? 'no games within it' : `games numbered 0 to ${innerGames.length - 1}`;
    throw new InputError(`--inner ${inner}: game ${game} has ${held}`);
  }
  const summary = lines.find((line) => line.inner === inner)?.text ?? null;
  return { run, game, inner, summary, ...innerGames[inner], matchesStored };
}

function valuesOf(row: Batch | undefined, measures: readonly MeasureDescription[], seat?: number): Values {
  if (row === undefined) return {};
  const entries = measures.map(({ name, kind, categories }) => {
    const [value] = row.columns[seat === undefined ? name : seatColumn(name, seat)];
    return [name, kind === 'flag' ? value !== 0 : (categories?.[value] ?? value)];
  });
  return Object.fromEntries(entries);
}

/** Replays a game of a stored run, and checks that it ends as stored. */
export async function replayGame(run: StoredRun, game: number, seenBy?: Seat, drawn?: Drawn): Promise<Replay> {
  const { plan } = run.manifest;
  if (!(Number.isInteger(game) && game >= 0 && game < plan.games)) {
    throw new InputError(
      `--game ${game}: this run's ${plan.description.noun[1]} are numbered 0 to ${withCommas(plan.games - 1)}`,
    );
  }
  if (seenBy !== undefined && !plan.description.secrets)
    throw new InputError(`--seat: ${plan.description.title} declares no secrets, so every seat sees the whole replay`);
  if (seenBy !== undefined && seenBy >= plan.seats)
    throw new InputError(`--seat ${seenBy}: this run's seats are numbered 0 to ${plan.seats - 1}`);
  // The game may have gained measures since, which changes no game.
  const today = await asOfToday(plan);
  const { row, ...story } = await narrate(today, game, seenBy, drawn);
  const replay = { run: run.id, game, ...story, changes: versionChanges(plan, today) };
  const part = run.parts.find(({ first, count }) => game >= first && game < first + count);
  if (part === undefined) return { ...replay, matchesStored: null, differences: [] };

  const stored = readPart(plan, part);
  const differences = row === undefined ? [] : differencesIn(game, stored, row);
  return { ...replay, matchesStored: row !== undefined && differences.length === 0, differences };
}
