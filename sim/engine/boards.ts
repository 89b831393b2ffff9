// What a game's `boardToShow` and `promptToShow` give, checked and copied, so that a page can draw it as it stands.
import * as z from 'zod';
import type { AnyGame, Asked, Board, Prompt, Seat } from '../api/contract.js';
import { RunError } from '../base/errors.js';

export type Drawing = Pick<AnyGame, 'boardToShow' | 'view' | 'piles'>;

/** Columns are lettered. */
const WIDEST_GRID = 26;

const single = z.union([z.string(), z.number()], 'must be a text or a number');
const piece = z.strictObject({
  face: single,
  colour: z.enum(['black', 'white', 'red', 'yellow', 'green', 'blue']).optional(),
  faded: z.boolean().optional(),
});
const BOARD = z.strictObject({
  grid: z.array(z.array(piece.nullable()).max(WIDEST_GRID)).optional(),
  facts: z.record(z.string(), single).optional(),
  table: z.array(z.record(z.string(), single)).optional(),
  notes: z.array(z.string()).optional(),
});

function checked<Value>(part: string, schema: z.ZodType, given: unknown): Value {
  const { data, error } = schema.safeParse(given);
  if (error === undefined) return data as Value;
  const [{ path, message }] = error.issues;
  throw new RunError(`the game's ${[part, ...path].join('.')} cannot be shown: ${message}`);
}

export function boardOf(game: Drawing, view: unknown, seat: Seat | undefined): Board | undefined {
  return game.boardToShow && checked<Board>('board', BOARD, game.boardToShow(view, seat));
}

export function promptOf(
  game: Pick<AnyGame, 'promptToShow'>,
  options: readonly unknown[],
  asked: Asked<unknown>,
): Prompt {
  const forEach = (item: z.ZodType): z.ZodType =>
    z.array(item).length(options.length, `it must list one for each of the ${options.length} options`).optional();
  const schema = z.strictObject({
    question: z.string().optional(),
    options: forEach(z.string().min(1)),
    cells: forEach(z.int().min(0)),
  });
  return checked('prompt', schema, game.promptToShow?.(options, asked) ?? {});
}

/** Draws the boards of a story, leaving out each that is the same as the last. */
export class Sketches {
  private last: string | undefined;

  constructor(private readonly game: Drawing) {}

  next(view: unknown, seat: Seat | undefined): { board?: Board } {
    const board = boardOf(this.game, view, seat);
    const [before, now] = [this.last, JSON.stringify(board)];
    this.last = now;
    return board === undefined || now === before ? {} : { board };
  }
}
