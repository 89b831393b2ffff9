// A game as one seat saw it. It is told from that seat's views alone: the commentary and the dice may tell secrets.
import type { AnyGame, InnerGame, Outcome, Seat, Table } from '../api/contract.js';
import { deepCopy } from '../api/deep-copy.js';
import { asText } from '../base/errors.js';
import { Sketches } from './boards.js';
import { wordingOf } from './choice-wording.js';
import { FaceByFace, type Line } from './narrating-table.js';
import { partName } from './plain-board.js';
import type { View } from './views.js';

/** Listens at another table, and writes down what one seat sees and chooses. */
export class SeatStory extends FaceByFace implements Table<unknown> {
  readonly lines: Line[] = [];
  /** The seat of a person who plays, whose choices come by `interject`. */
  person: Seat | undefined;
  private seen: ReadonlyMap<string, Part> = new Map();
  private readonly sketches: Sketches | undefined;

  constructor(
    private readonly table: Table<unknown>,
    private readonly game: AnyGame,
    private readonly state: unknown,
    private readonly seat: Seat,
    private readonly name: string,
    withBoards = false,
  ) {
    super();
    this.sketches = withBoards ? new Sketches(game) : undefined;
    this.look(`At the start, ${name} sees:`, (_before, now) => inWords(now));
  }

  interject(line: Line): void {
    this.lines.push(line);
  }

  /** Plays a step of the game. */
  step(): Outcome | undefined {
    const outcome = this.game.step(this.state, this);
    this.look();
    return outcome;
  }

  roll(sides: number): number {
    return this.table.roll(sides);
  }

  choose<Option>(seat: Seat, options: readonly Option[], question?: string): Option {
    if (seat !== this.seat || options.length === 1) return this.table.choose(seat, options, question);
    this.look();
    return this.tell(this.table.choose(seat, options, question), options, question);
  }

  chooseTogether<Option>(options: readonly (readonly Option[])[], question?: string): (Option | undefined)[] {
    if (!options[this.seat]?.length) return this.table.chooseTogether(options, question);
    this.look();
    const picks = this.table.chooseTogether(options, question);
    this.tell(picks[this.seat], options[this.seat], question);
    return picks;
  }

  play<State>(inner: InnerGame<State>): Outcome {
    return this.table.play(inner);
  }

  private tell<Option>(choice: Option, options: readonly unknown[], question: string | undefined): Option {
    const { game, state, seat, name } = this;
    if (seat === this.person) return choice;
    const named = wordingOf(game, { question, state, seat }, name, options, choice);
    const clause = named?.clause ?? `${name} chooses ${inWords(choice)}`;
    this.lines.push({ text: `${clause}, out of ${inWords(named?.labels ?? options)}.`, dice: [] });
    return choice;
  }

  private look(text = `${this.name} sees:`, word = changeInWords): void {
    const view = deepCopy((this.game.view as View)(this.state, this.seat));
    const before = this.seen;
    const now = new Map(partsOf(view, [], new Set()).map((part) => [part.path.join('.') || 'view', part]));
    const changes = [...new Map([...before, ...now])]
      .filter(([key]) => asText(before.get(key)?.value) !== asText(now.get(key)?.value))
      .map(([key, { path }]) => ({ key, path, change: word(before.get(key)?.value, now.get(key)?.value) }));
    this.seen = now;
    if (changes.length === 0 && this.lines.length > 0) return;
    const picture = changes.map(({ key, change }) => `${key}: ${change}`).join('\n');
    const seen = changes.map(({ path, change }) => [partName(view, path), change] as const);
    this.lines.push({ text, dice: [], picture, seen, ...this.sketches?.next(view, this.seat) });
  }
}

interface Part {
  readonly path: readonly string[];
  readonly value: unknown;
}

const isSingle = (value: unknown): boolean => typeof value !== 'object' || value === null;

/** A view's single values, and its lists of them. */
function partsOf(value: unknown, path: readonly string[], met: Set<unknown>): Part[] {
  const part = value instanceof Set ? [...value] : value instanceof Map ? Object.fromEntries(value) : value;
  if (isSingle(part) || (Array.isArray(part) && part.every(isSingle))) return [{ path, value: part }];
  if (met.has(value)) return [];
  met.add(value);
  return Object.entries(part as object).flatMap(([key, inner]) => partsOf(inner, [...path, key], met));
}

const isFaceDown = (value: unknown): value is null[] =>
  Array.isArray(value) && value.length > 0 && value.every((card) => card === null);

function inWords(value: unknown): string {
  if (isFaceDown(value)) return `${value.length} unseen`;
  if (value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0))
    return 'none';
  if (Array.isArray(value)) return value.map((item) => (isSingle(item) ? inWords(item) : asText(item))).join(', ');
  return typeof value === 'string' ? value : asText(value);
}

/** A long list that has only grown, such as the discards, is not repeated. */
const LONGEST_REPEATED = 5;

function changeInWords(before: unknown, now: unknown): string {
  if (!Array.isArray(now)) return `${inWords(before)} → ${inWords(now)}`;
  const grew =
    Array.isArray(before) && before.length > LONGEST_REPEATED && before.every((item, at) => item === now[at]);
  return grew && !isFaceDown(now) ? `…, ${inWords(now.slice(before.length))}` : inWords(now);
}
