import { sizeUp, skillBonus } from './checks.js';
import * as tell from './commentary.js';
import type { Rulebook } from './rulebook.js';
import { ask, type Baker, type Kitchen, type Show } from './show-state.js';
import { EVERY_SKILL, highest, STAMINA } from './skills.js';

/** `winner` is whoever won the exchange that did the damage, if anyone did. */
export function hurt(rules: Rulebook, show: Show, table: Kitchen, baker: Baker, blow: number, winner?: Baker): void {
  if (blow === 0) return;
  const alreadyDown = baker.hp === 0;
  baker.hp = Math.max(0, baker.hp - blow);
  table.say?.(tell.damage(baker, blow));
  if (alreadyDown) injure(rules, show, table, baker, winner);
  if (baker.hp === 0) hangOn(rules, show, table, baker, blow);
}

export function injure(rules: Rulebook, show: Show, table: Kitchen, baker: Baker, winner?: Baker): void {
  show.victim = baker.id;
  const skill = winner === undefined ? highest(baker.skills) : ask(show, table, winner, 'injury', EVERY_SKILL);
  baker.skills[skill] -= rules.injury;
  baker.injuries.push(skill);
  sizeUp(rules, show, baker);
  table.say?.(tell.injury(baker, skill));
}

function hangOn(rules: Rulebook, show: Show, table: Kitchen, baker: Baker, blow: number): void {
  const modifier = show.fight === undefined ? 0 : baker.quirk.fighting[show.stage];
  const check = table.roll(rules.dieSides) + skillBonus(rules, baker, STAMINA, false) + modifier;
  if (check <= blow) {
    baker.conscious = false;
    baker.due = false;
    baker.fellAt = show.rounds;
    show.knockOuts++;
  }
  table.say?.(tell.staminaCheck(baker, check, blow));
}

/** The round is wasted if a team-mate has got there first, or if he has since spent his BP in a fight. */
export function revive(rules: Rulebook, show: Show, table: Kitchen, baker: Baker, mate: Baker): void {
  baker.due = false;
  if (mate.conscious || baker.bp < rules.reviveCost) return;
  baker.bp -= rules.reviveCost;
  sizeUp(rules, show, baker);
  wake(mate, table.roll(rules.dieSides) + skillBonus(rules, baker, highest(baker.skills), false));
  table.say?.(tell.revival(baker, mate));
}

export function comeRound(rules: Rulebook, table: Kitchen, baker: Baker): void {
  wake(baker, rules.wakeHp);
  table.say?.(tell.waking(baker));
}

function wake(baker: Baker, hp: number): void {
  baker.conscious = true;
  baker.hp = Math.max(0, Math.min(hp, baker.maxHp));
}
