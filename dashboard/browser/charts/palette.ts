// Which colour and sign stand for which thing.

const SIGNS = ['●', '■', '▲', '◆', '▼', '★', '✚'];

export const MOST_SERIES = SIGNS.length;

/** One of several things in a chart. It has a sign as well as a colour, so that colour alone never tells them apart. */
export interface ChartSeries {
  readonly label: string;
  readonly sign: string;
  readonly colour: string;
}

/** The look of a place in a list. It suits a chart's only line; for things with names, use `seriesAmong`. */
export function seriesAt(place: number, label: string): ChartSeries {
  // When both run out, they go round again in other pairs.
  const colour = (place + Math.floor(place / MOST_SERIES)) % MOST_SERIES;
  return { label, sign: SIGNS[place % MOST_SERIES], colour: `var(--series-${colour})` };
}

/**
 * Gives each of a set the same colour and sign in every chart. Pass the whole set, in any order: all of a run's
 * entrants or a game's moves, not only those that this chart draws. One that is not in the set is a grey ring.
 *
 *     const seriesOf = seriesAmong(balance.entrants.map(({ label }) => label));
 *     const lines = leaders.map(({ label }) => seriesOf(label));
 */
export function seriesAmong(all: Iterable<string>): (label: string) => ChartSeries {
  const places = new Map([...new Set(all)].sort().map((label, place) => [label, place]));
  return (label) => {
    const place = places.get(label);
    return place === undefined ? { label, sign: '○', colour: 'var(--muted)' } : seriesAt(place, label);
  };
}
