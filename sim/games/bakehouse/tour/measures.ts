import type { Frozen, Measures, NumberMeasure, SeatMeasures } from '../../../api/contract.js';
import { capital } from '../commentary.js';
import { COUNT, SIGNED } from '../measures.js';
import { type Rules, SHOW_MODES, type ShowMode } from '../rules.js';
import { FORMAT_NAMES } from './commentary.js';
import type { Tour } from './tour-state.js';

const CHAMPION_KINDS = ['won the first show', 'did not win it', 'title shared'] as const;

const wonFirstShow = ({ company }: Frozen<Tour>, seat: number): boolean => company[seat].wins[0] === 0;

function kindOfChampion(tour: Frozen<Tour>): string {
  const champion = tour.leaders[tour.leaders.length - 1];
  return CHAMPION_KINDS[champion === undefined ? 2 : wonFirstShow(tour, champion) ? 0 : 1];
}

export function tourMeasures({ tour: { shows } }: Rules): Measures<Tour> {
  const audienceOf = (mode: ShowMode, show: number): [string, NumberMeasure<Tour>] => [
    `audience${show + 1}`,
    {
      label: `Audience at show ${show + 1}, ${FORMAT_NAMES[mode]}`,
      ...SIGNED,
      of: (tour) => tour.audiences[show] ?? 0,
    },
  ];
  return {
    champion: { label: 'The champion', categories: CHAMPION_KINDS, of: kindOfChampion },
    ...Object.fromEntries(shows.map(audienceOf)),
  };
}

export function performerMeasures({ tour: { shows } }: Rules): SeatMeasures<Tour> {
  const winsIn = (mode: ShowMode): [string, NumberMeasure<Tour>] => [
    `${mode}Wins`,
    {
      label: `${capital(FORMAT_NAMES[mode])} won`,
      ...COUNT,
      of: ({ company }, seat) => company[seat].wins.reduce((wins, show) => wins + +(shows[show] === mode), 0),
    },
  ];
  return {
    showsWon: { label: 'Shows won', ...COUNT, of: ({ company }, seat) => company[seat].wins.length },
    ...Object.fromEntries(SHOW_MODES.filter((mode) => shows.includes(mode)).map(winsIn)),
    wonFirstShow: { label: 'Won the first show', flag: true, of: wonFirstShow },
    points: { label: "Judges' points", ...SIGNED, of: ({ company }, seat) => company[seat].points },
    bakes: { label: 'Bakes', ...COUNT, of: ({ company }, seat) => company[seat].bakes },
    injuries: { label: 'Injuries at the end', ...COUNT, of: ({ company }, seat) => company[seat].injuries.length },
  };
}
