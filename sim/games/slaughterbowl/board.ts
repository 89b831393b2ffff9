// A Game Day as the dashboard draws it.
import { type Board, type Frozen, type Piece, range } from '../../api/index.js';
import { BLACK, COLOUR_NAMES, EMPTY, RED, WHITE } from './colours.js';
import { ailments, scoreLine } from './commentary.js';
import { type Day, strengthOf } from './day.js';
import { STAT_NAMES } from './players.js';
import type { Rules } from './rules.js';
import type { Tray } from './tray.js';

const PAINTS = ['black', 'white', 'yellow', 'red'] as const;

function pieceIn({ colours, faces, openSides }: Frozen<Tray>, cell: number): Piece | null {
  if ((colours[cell] ?? EMPTY) === EMPTY) return null;
  return { face: faces[cell], colour: PAINTS[colours[cell]], ...(openSides[cell] === 0 && { faded: true }) };
}

export function dayBoard(day: Frozen<Day>, rules: Rules): Board {
  const { tray, opponent, bank, bennies, bonusDice } = day;
  const totals = (tray.size === 0 ? [] : [BLACK, WHITE, RED]).map((colour) => {
    const [total, strength] = [tray.totals[colour], strengthOf(day, rules, colour)];
    return [COLOUR_NAMES[colour], strength > total ? `${total}, counts as ${strength}` : total];
  });
  const extras = Object.entries({ Bank: bank, Bennies: bennies, 'Bonus dice': bonusDice });
  const reason = 'This floor is our ruling: without one, a team can strip the tray and score at will.';
  const floor = `Each total counts as at least ${rules.minimumTotal}, however few dice are left. ${reason}`;
  return {
    grid: range(opponent.tray).map((row) =>
      range(opponent.tray).map((column) => pieceIn(tray, row * opponent.tray + column)),
    ),
    facts: {
      'Team–GM': scoreLine(day),
      Half: day.half,
      Round: day.round,
      ...Object.fromEntries(totals),
      Morale: day.morale,
      ...Object.fromEntries(extras.filter(([, count]) => count > 0)),
    },
    table: day.players.map((player) => ({
      Player: player.name,
      ...Object.fromEntries(STAT_NAMES.map((name, stat) => [name, player.stats[stat]])),
      Yellow: player.held,
      Hurt: ailments(player).join(', '),
    })),
    notes: [
      'The GM shoots with Black, defends with White and injures with Red. Dice in brackets are not open.',
      ...(rules.minimumTotal > 0 ? [floor] : []),
    ],
  };
}
