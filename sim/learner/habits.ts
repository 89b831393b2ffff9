// Where a network chooses otherwise than the usual strategy would, in the positions that its own play leads to.
import type { AnyStrategy } from '../api/contract.js';
import { Arena, type Venue } from './arena.js';
import { type Input, type Inputs, leastIn, rowsOf } from './inputs.js';
import { withLabels } from './labels.js';
import { BYTES, layoutOf, type Network } from './network.js';
import { isEach, pathInWords, stepsOf } from './paths.js';
import { playerOf } from './player.js';
import { mostRows, readerOf } from './reader.js';

/** How often each takes an option, of the decisions that offer it. */
export interface Taking {
  readonly offered: number;
  readonly learned: number;
  readonly usual: number;
}

export interface Habit extends Taking {
  readonly option: string;
  /** The share of all decisions that offer it. */
  readonly share: number;
  /** Whether the two differ beyond noise, and by enough to matter. */
  readonly differs: boolean;
  /** Where they differ most. It is picked on half of the games, and its figures are from the other half. */
  readonly situation: (Taking & { readonly when: string }) | null;
}

export interface Habits {
  readonly decisions: number;
  /** The share of decisions in which the two chose alike. */
  readonly agreement: number;
  /** From the one that accounts for most of the difference. */
  readonly options: readonly Habit[];
}

interface Decision {
  readonly game: number;
  /** By input: the row of its value. */
  readonly rows: Uint16Array;
  readonly offered: ReadonlySet<string>;
  readonly learned: string;
  readonly usual: string;
}

const FEWEST_OFFERS = 100;
const LEAST_DIFFERENCE = 0.05;
/** In standard errors. It is high, since many options are tried, and one game's decisions are not independent. */
const BEYOND_NOISE = 6;
const MOST_SITUATIONS = 6;
const MOST_GAMES = 100_000;

export function habitsOf(venue: Venue, network: Network, seed: number, wanted: number): Habits {
  const decisions = watch(venue, network, seed, wanted);
  const byOption = new Map<string, Decision[]>();
  for (const decision of decisions)
    for (const option of decision.offered)
      (byOption.get(option) ?? byOption.set(option, []).get(option))?.push(decision);
  const weight = ({ offered, learned, usual }: Taking): number => offered * Math.abs(learned - usual);
  const options = [...byOption]
    .filter(([, some]) => some.length >= FEWEST_OFFERS)
    .map(([option, some]) => ({ option, some, taking: takingOf(some, option) }))
    .sort((a, b) => weight(b.taking) - weight(a.taking))
    .map(({ option, some, taking }, place) => ({
      option,
      ...taking,
      share: some.length / decisions.length,
      differs: differs(taking),
      situation: place < MOST_SITUATIONS && differs(taking) ? situationOf(some, option, network.inputs, taking) : null,
    }));
  const agreed = decisions.filter(({ learned, usual }) => learned === usual).length;
  return { decisions: decisions.length, agreement: agreed / Math.max(1, decisions.length), options };
}

function watch(given: Venue, network: Network, seed: number, wanted: number): Decision[] {
  const { venue, labelOf } = withLabels(given, network.inputs);
  const { view: viewOf, hints } = venue.game;
  const { inputs } = network;
  const player = playerOf(network, hints);
  const layout = layoutOf(network);
  const places = new Int32Array(mostRows(layout.view));
  const read = readerOf(
    { ...inputs, questions: [{ mixes: false, inputs: [] }] },
    { ...layout, options: [[]] },
    places,
    hints,
  );
  const owners = layout.view.flatMap(({ input }, owner) =>
    Array.from({ length: rowsOf(input) }, (_, row) => [owner, row]),
  );
  const decisions: Decision[] = [];
  const arena = new Arena(venue, seed);
  for (let game = 0; decisions.length < wanted && game < MOST_GAMES; game++) {
    const watched = (usual: AnyStrategy): AnyStrategy => ({
      choose(state, options, me) {
        if (options.length === 1) return options[0];
        const view = viewOf === undefined ? state : viewOf(state, me.seat);
        const choice = player.choose(view, options, me);
        const offered = new Set(options.map((option) => labelOf(me.seat, view, option)));
        if (offered.size === 1 || decisions.length >= 2 * wanted) return choice;
        const rows = new Uint16Array(inputs.view.length);
        read(view, me.seat, options, 0);
        for (let at = 1; at <= places[0]; at++) {
          const [owner, row] = owners[places[at] / BYTES / network.trunk];
          rows[owner] = row;
        }
        decisions.push({
          game,
          rows,
          offered,
          learned: labelOf(me.seat, view, choice),
          usual: labelOf(me.seat, view, usual.choose(state, options, me)),
        });
        return choice;
      },
    });
    const lineup = venue.lineup(game);
    const isOfField = (seat: number): boolean => (venue.alike ? !venue.opponents.has(lineup[seat]) : seat === 0);
    arena.play(game, (seat, usual) => (isOfField(seat) ? watched(usual) : usual));
  }
  return decisions;
}

function takingOf(some: readonly Decision[], option: string): Taking {
  const share = (who: 'learned' | 'usual'): number =>
    some.filter((decision) => decision[who] === option).length / some.length;
  return { offered: some.length, learned: share('learned'), usual: share('usual') };
}

function differs({ offered, learned, usual }: Taking): boolean {
  const noise = Math.sqrt((learned * (1 - learned) + usual * (1 - usual)) / offered);
  return offered >= FEWEST_OFFERS && Math.abs(learned - usual) >= Math.max(LEAST_DIFFERENCE, BEYOND_NOISE * noise);
}

/** A situation must hold in at least this share of the decisions, and fail in as many. */
const LEAST_SHARE = 0.1;
/** And it must widen the difference by this much, or it says nothing new. */
const WIDENS = 1.25;

interface Split {
  readonly input: number;
  /** Rows, both included. */
  readonly from: number;
  readonly to: number;
  readonly merit: number;
}

function situationOf(some: readonly Decision[], option: string, inputs: Inputs, overall: Taking): Habit['situation'] {
  const [search, test] = [0, 1].map((half) => some.filter(({ game }) => game % 2 === half));
  const sign = Math.sign(overall.learned - overall.usual);
  const gaps = search.map(({ learned, usual }) => sign * (+(learned === option) - +(usual === option)));
  const splits = inputs.view.flatMap((input, place) => (isPlain(input) ? splitsOf(input, place, search, gaps) : []));
  const [best] = splits.sort((a, b) => b.merit - a.merit);
  if (best === undefined) return null;
  const taking = takingOf(
    test.filter(({ rows }) => rows[best.input] >= best.from && rows[best.input] <= best.to),
    option,
  );
  const isWider = sign * (taking.learned - taking.usual) >= WIDENS * Math.abs(overall.learned - overall.usual);
  return differs(taking) && isWider ? { ...taking, when: splitInWords(best, inputs) } : null;
}

/** One that has a single value at a decision, and so can be said simply. */
const isPlain = ({ path }: Input): boolean => path[0] !== 'options' && !stepsOf(path).some(isEach);

function splitsOf(input: Input, place: number, some: readonly Decision[], gaps: readonly number[]): Split[] {
  const size = rowsOf(input);
  const [counts, sums] = [new Float64Array(size + 1), new Float64Array(size + 1)];
  some.forEach(({ rows }, decision) => {
    counts[rows[place] + 1]++;
    sums[rows[place] + 1] += gaps[decision];
  });
  for (let row = 0; row < size; row++) {
    counts[row + 1] += counts[row];
    sums[row + 1] += sums[row];
  }
  const splits: Split[] = [];
  for (let row = 1; row < size; row++) {
    const spans =
      'values' in input
        ? [[row, row]]
        : [
            [row, row],
            [1, row],
            [row, size - 1],
          ];
    for (const [from, to] of counts[row + 1] > counts[row] ? spans : []) {
      const [count, sum] = [counts[to + 1] - counts[from], sums[to + 1] - sums[from]];
      const excess = sum - (count * sums[size]) / some.length;
      if (Math.min(count, some.length - count) >= LEAST_SHARE * some.length && excess > 0)
        splits.push({ input: place, from, to, merit: excess ** 2 / (count * (some.length - count)) });
    }
  }
  return splits;
}

function splitInWords({ input: place, from, to }: Split, { view, seats }: Inputs): string {
  const input = view[place];
  const subject = pathInWords(input.path, seats);
  const shown = (row: number): string => {
    const value = leastIn(input, row);
    return typeof value === 'number' ? `${Number(value.toPrecision(6))}` : `${value}` || 'empty';
  };
  if ('values' in input) return `${subject} is ${shown(from)}`;
  const [isFirst, isLast] = [from === 1, to === rowsOf(input) - 1];
  const isExact = input.bands.every(Number.isInteger) && (isLast || input.bands[to] === input.bands[to - 1] + 1);
  if (from === to && isExact) return `${subject} is ${shown(from)}`;
  if (isLast) return `${subject} is ${shown(from)} or more`;
  if (isFirst) return `${subject} is ${isExact ? `${shown(to)} or less` : `under ${shown(to + 1)}`}`;
  return `${subject} is from ${shown(from)} to under ${shown(to + 1)}`;
}
