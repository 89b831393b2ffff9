import * as z from 'zod';
import { LARGEST_TRAY, SMALLEST_TRAY } from './tray.js';

const diceCount = z.int().min(0);

const lineUp = z.strictObject({
  tray: z.int().min(SMALLEST_TRAY).max(LARGEST_TRAY),
  black: diceCount,
  white: diceCount,
  yellow: diceCount,
  red: diceCount,
});

/** An opponent: the side of its tray, and how many dice of each colour go in it. */
export type LineUp = z.infer<typeof lineUp>;

/** Why an opponent cannot take the field, if it cannot. */
export function faultInLineUp({ tray, black, white, yellow, red }: LineUp): string | undefined {
  const dice = black + white + yellow + red;
  if (dice > tray * tray) return `${dice} dice are too many for a ${tray}×${tray} tray, which holds ${tray * tray}`;
  return yellow === 0 ? 'a tray needs at least one Yellow die, or the half is over before it starts' : undefined;
}

const opponent = lineUp.superRefine((dice, context) => {
  const message = faultInLineUp(dice);
  if (message !== undefined) context.addIssue({ code: 'custom', message: `cannot play: ${message}` });
});

/** Opponents by name. */
export const lineUps = z.record(z.string().min(1), opponent);
