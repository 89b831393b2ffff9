// Finds every path, in a sample of decisions, that leads to a number, a flag or a text.
import { range } from '../api/dice.js';
import { type Column, type Contents, contentsOf, isList, type Sample, stepped } from './columns.js';
import { EACH, isEach, type Path, type Step, stepsOf } from './paths.js';

const LIMIT = { columns: 5000, depth: 9, keys: 200, slots: 128, growingSlots: 8, seatsInFull: 6 };

/** A list of text with more different values than this holds cards, whose order means little. With fewer it is a board. */
const MOST_KINDS_ON_A_BOARD = 8;
/** What holds in this share of the samples is taken to hold in all. */
const NEARLY_ALL = 0.98;

/** Nothing else tells a seat's number from any other small one. A wrong guess only adds an input. */
const NAMES_A_SEAT = /seat|turn|player|owner|holder|leader|dealer|first|last|current|active|target|winner|who/i;

/** Something that a number or a text could point into. */
export interface Target {
  readonly path: Path;
  /** For a list: its greatest length. */
  readonly length?: number;
  /** For a list of text, what it holds; for an object, its keys. */
  readonly texts: ReadonlySet<unknown>;
}

interface Waiting {
  readonly column: Column;
  /** The cheapest path to an object is the one that reads it. Those through a seat's own item come first. */
  readonly cost: number;
}

export class Explorer {
  readonly leaves: Contents[] = [];
  readonly targets: Target[] = [];
  private readonly waiting: Waiting[] = [];
  private readonly read = new Map<Sample, Set<unknown>>();
  private columns = 0;

  /** `turns` is whether the seats are alike, so that what is one seat's means the same to the next. */
  constructor(
    private readonly seats: number,
    private readonly turns: boolean,
  ) {}

  /** Adds all that can be reached from a column. With `again`, even the objects that have been read already. */
  explore(root: Column, again = false): void {
    if (again) this.read.clear();
    this.waiting.push({ column: root, cost: 0 });
    while (this.waiting.length > 0) {
      const cheapest = this.waiting.reduce((best, { cost }, place, all) => (cost < all[best].cost ? place : best), 0);
      const [next] = this.waiting.splice(cheapest, 1);
      this.visit(next);
    }
  }

  private visit({ column, cost }: Waiting): void {
    const objects = column.values.filter((value) => typeof value === 'object' && value !== null) as object[];
    if (objects.length < column.values.length) this.addLeaf(column);
    if (objects.length === 0 || column.path.length >= LIMIT.depth) return;
    const follow = (step: Step, price = 1): Column | undefined => {
      if (++this.columns > LIMIT.columns) return undefined;
      const next = stepped(column, step, this.seats);
      this.waiting.push({ column: next, cost: cost + price });
      return next;
    };
    const isEcho = !stepsOf(column.path).some(isEach) && this.wasRead(column);
    const [first] = objects;
    if (isList(first)) {
      if (!isEcho) this.visitList(column, objects.filter(isList), follow);
    } else if (first instanceof Set) follow({ is: 'set' });
    else if (first instanceof Map) for (const key of keysIn(objects)) follow({ get: key });
    else {
      // Of an object that another path has read, it is enough to know whose it is.
      const keys = keysIn(objects).filter((key) => !isEcho || key === 'seat' || key === 'id');
      for (const key of keys) follow(key);
      if (!isEcho) this.targets.push({ path: column.path, texts: new Set(keys) });
    }
  }

  private addLeaf(column: Column): void {
    const contents = contentsOf(column);
    this.leaves.push(contents);
    const [key, numbers] = [column.path.at(-1), [...contents.counts.keys()]];
    const isSeat = numbers.every(
      (value) => Number.isInteger(value) && Number(value) >= -1 && Number(value) < this.seats,
    );
    if (this.turns && isSeat && typeof key === 'string' && NAMES_A_SEAT.test(key))
      this.leaves.push(contentsOf(stepped(column, { is: 'seat' }, this.seats)));
  }

  private visitList(
    column: Column,
    lists: ArrayLike<unknown>[],
    follow: (step: Step, price?: number) => unknown,
  ): void {
    const { seats, turns } = this;
    const longest = lists.reduce((most, { length }) => Math.max(most, length), 0);
    const isFixed = lists.filter(({ length }) => length === longest).length >= NEARLY_ALL * lists.length;
    const steps = stepsOf(column.path);
    follow('length');
    if (steps.some(isEach)) return;

    const items = stepped(column, EACH, seats).values;
    const texts = new Set(items.filter((item) => typeof item === 'string'));
    const holdsObjects = items.some((item) => typeof item === 'object');
    const isCards = texts.size > MOST_KINDS_ON_A_BOARD;
    const isWithinASeat = steps.some((step) => typeof step === 'object' && 'turn' in step);
    this.targets.push({ path: column.path, length: longest, texts });
    if (items.length === 0) return;

    if (turns && seats > 1 && isFixed && longest === seats && !isWithinASeat && column.path[0] === 'view') {
      const isCrowd = seats > LIMIT.seatsInFull;
      for (const turn of isCrowd ? [0, 1, seats - 1] : range(seats)) follow({ turn });
      if (isCrowd || isCards) follow(EACH, 2);
      return;
    }
    if (!isFixed || texts.size > 0 || longest > LIMIT.slots || column.path[0] === 'option') follow(EACH, 4);
    if (!isFixed) follow({ is: 'last' }, 5);
    const slots = isCards ? 0 : isFixed ? LIMIT.slots : holdsObjects || texts.size > 0 ? LIMIT.growingSlots : 1;
    for (const slot of range(Math.min(longest, slots))) follow(slot, 4);
  }

  /** Whether other paths have reached nearly all of a column's objects. */
  private wasRead({ values, samples }: Column): boolean {
    let [objects, known] = [0, 0];
    values.forEach((value, row) => {
      if (typeof value !== 'object' || value === null) return;
      const read = this.read.get(samples[row]) ?? new Set();
      if (read.size === 0) this.read.set(samples[row], read);
      objects++;
      if (read.size === read.add(value).size) known++;
    });
    return known >= NEARLY_ALL * objects;
  }
}

function keysIn(objects: readonly object[]): (string | number)[] {
  const keys = new Set<unknown>();
  for (const object of objects) {
    if (object instanceof Map) for (const key of object.keys()) keys.add(key);
    else for (const key in object) keys.add(key);
    if (keys.size > LIMIT.keys) break;
  }
  return [...keys].filter((key) => typeof key === 'string' || Number.isFinite(key)).slice(0, LIMIT.keys) as string[];
}
