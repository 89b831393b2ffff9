import { sizeUp } from './checks.js';
import * as tell from './commentary.js';
import { hurt, injure } from './health.js';
import type { Rulebook } from './rulebook.js';
import type { Baker, Kitchen, Show } from './show-state.js';

/** The bands of a bad margin that do more than cost points. */
const STUMBLE = -2;
export const BLUNDER = -3;
const DISASTER = -4;

/** The band of a margin, from 1 to 4 with the margin's sign, or 0 if it is too small to be a dramatic effect. */
export function bandOf({ dramaMargins }: Rulebook, margin: number): number {
  const size = Math.abs(margin);
  const band =
    +(size >= dramaMargins[0]) + +(size >= dramaMargins[1]) + +(size >= dramaMargins[2]) + +(size >= dramaMargins[3]);
  return margin < 0 ? 0 - band : band;
}

export function pointsFor({ dramaPoints }: Rulebook, band: number): number {
  if (band === 0) return 0;
  return band > 0 ? dramaPoints[band - 1] : 0 - dramaPoints[-band - 1];
}

export function bakingDrama(rules: Rulebook, show: Show, table: Kitchen, baker: Baker, margin: number): void {
  const band = bandOf(rules, margin);
  if (band === 0) return;
  const { stagePoints } = show.teams[baker.seat];
  if (band <= BLUNDER) {
    table.say?.(tell.ruin(band === DISASTER, stagePoints[show.stage]));
    stagePoints[show.stage] = Math.min(0, stagePoints[show.stage]);
  }
  applyEffect(rules, show, table, baker, margin, band, rules.bakingExcites);
  if (band === DISASTER) hurt(rules, show, table, baker, rules.mishapDamage);
}

export function fightDrama(
  rules: Rulebook,
  show: Show,
  table: Kitchen,
  holder: Baker,
  margin: number,
  winner?: Baker,
): void {
  const band = bandOf(rules, margin);
  if (band === 0) return;
  applyEffect(rules, show, table, holder, margin, band, true);
  if (band === STUMBLE) hurt(rules, show, table, holder, rules.mishapDamage, winner);
  else if (band === DISASTER) injure(rules, show, table, holder, winner);
  else if (band === BLUNDER) {
    holder.rattled = true;
    sizeUp(rules, show, holder);
    table.say?.(tell.rattled(holder));
  }
}

function applyEffect(
  rules: Rulebook,
  show: Show,
  table: Kitchen,
  baker: Baker,
  margin: number,
  band: number,
  excites: boolean,
): void {
  const points = pointsFor(rules, band);
  show.teams[baker.seat].stagePoints[show.stage] += points;
  if (excites) {
    const change = (rules.audienceByMargin ? Math.abs(margin) : rules.audienceStep) + baker.fans;
    show.audience += margin > 0 ? change : 0 - change;
  }
  table.say?.(tell.drama(show, baker, margin, points, excites));
}
