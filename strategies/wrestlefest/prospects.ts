import { FORMATS } from '../../sim/games/wrestlefest/bout-state.js';
import type { Attack } from '../../sim/games/wrestlefest/rules.js';
import { chanceOfFace, type Ring, ROLL_CHANCES } from './outlook.js';

/** A result of an attack, for whoever it hurts. */
export interface Blow {
  readonly chance: number;
  readonly hits: number;
  readonly down: boolean;
  readonly pin: boolean;
}

/** An attack's column as chances. They add up to less than 1 where it may be disqualified. */
export interface Prospects {
  readonly attack: Attack;
  readonly miss: number;
  readonly hits: readonly Blow[];
  readonly fumbles: readonly Blow[];
}

export function prospectsOf(ring: Ring, strengthLead: number): Prospects[] {
  const attacks = FORMATS[ring.kind].moves.filter((move) => move !== 'tag') as Attack[];
  return attacks.map((attack) => readColumn(ring, attack, strengthLead));
}

function readColumn({ rules, tables, kind }: Ring, attack: Attack, strengthLead: number): Prospects {
  const caged = kind === 'cage';
  const together = attack === 'doubleTeam';
  const bonus = together ? rules.tag.strengthBonus : caged && attack === 'ropes' ? rules.cage.ropesBonus : 0;
  const bruteForce = chanceOfFace(tables.bruteForceFace(strengthLead + bonus));
  const allowed = together ? 1 - rules.tag.disqualifyOn / 6 : 1;
  const hits: Blow[] = [];
  const fumbles: Blow[] = [];
  let miss = 0;
  for (let roll = 2; roll <= 12; roll++) {
    const cell = tables.cell(attack, roll);
    const chance = allowed * ROLL_CHANCES[roll];
    const down = cell.down && !caged;
    const pin = cell.pin && !caged;
    if (cell.fumble) fumbles.push({ chance, hits: cell.hits + (caged ? rules.cage.fumbleHits : 0), down, pin });
    else if (!cell.hit) miss += chance;
    else {
      hits.push({ chance: chance * (1 - bruteForce), hits: cell.hits, down, pin });
      hits.push({ chance: chance * bruteForce, hits: cell.hits + rules.bruteForce.hits, down, pin });
    }
  }
  return { attack, miss, hits, fumbles };
}
