import { sumChances } from '../../sim/engine/odds.js';
import type { BoutKind } from '../../sim/games/wrestlefest/bout-state.js';
import type { Attack, Rules } from '../../sim/games/wrestlefest/rules.js';
import type { Cell, Tables } from '../../sim/games/wrestlefest/tables.js';
import type { Outlook } from './outlook.js';

const ROLL_CHANCES = sumChances(2, 6);

/** The attacker's view of a bout. */
export interface Position {
  readonly mine: Outlook;
  readonly theirs: Outlook;
  readonly myHits: number;
  readonly theirHits: number;
  readonly theyAreDown: boolean;
  /** The chance of passing the next follow-up check. */
  readonly followUp: number;
}

/** Estimates the attacker's chance of winning after each move, by looking one roll ahead in the tables in force. */
export class Appraisal {
  constructor(
    private readonly rules: Rules,
    private readonly tables: Tables,
    private readonly kind: BoutKind,
  ) {}

  /** `bruteForce` is the chance of passing that check. */
  attack(position: Position, attack: Attack, bruteForce: number): number {
    let value = 0;
    for (let roll = 2; roll <= 12; roll++) {
      value += ROLL_CHANCES[roll] * this.afterCell(position, this.tables.cell(attack, roll), bruteForce);
    }
    return value;
  }

  finish(position: Position, theirHits: number = position.theirHits): number {
    const fall = position.theirs.fall(theirHits);
    return fall + (1 - fall) * odds(position, position.myHits, theirHits, false);
  }

  /** Leaves the turn to a follow-up check. */
  carryOn(position: Position, theirHits: number, down: boolean): number {
    const { followUp, myHits } = position;
    const again = Math.max(odds(position, myHits, theirHits, true), down ? this.finish(position, theirHits) : 0);
    return followUp * again + (1 - followUp) * odds(position, myHits, theirHits, false);
  }

  passTurn(position: Position): number {
    return odds(position, position.myHits, position.theirHits, false);
  }

  private afterCell(position: Position, cell: Cell, bruteForce: number): number {
    if (cell.fumble) return this.afterFumble(position, cell);
    if (!cell.hit) return this.carryOn(position, position.theirHits, false);
    const hits = position.theirHits + cell.hits;
    const harder = this.afterHit(position, cell, hits + this.rules.bruteForce.hits);
    return bruteForce * harder + (1 - bruteForce) * this.afterHit(position, cell, hits);
  }

  private afterFumble(position: Position, cell: Cell): number {
    const myHits = position.myHits + cell.hits + (this.kind === 'cage' ? this.rules.cage.fumbleHits : 0);
    const standing = odds(position, myHits, position.theirHits, false);
    const covered = (1 - position.mine.fall(myHits)) * odds(position, myHits, position.theirHits, true);
    return cell.down ? Math.min(standing, covered) : standing;
  }

  private afterHit(position: Position, cell: Cell, theirHits: number): number {
    const grounds = cell.down || cell.pin;
    const rest = this.carryOn(position, theirHits, grounds || position.theyAreDown);
    if (cell.pin && this.kind !== 'eliminator') {
      const fall = position.theirs.pinFall(theirHits);
      return fall + (1 - fall) * rest;
    }
    return grounds && this.rules.immediatePin ? Math.max(rest, this.finish(position, theirHits)) : rest;
  }
}

/** My chance of winning from these hits. Having the turn is worth about one hit. */
function odds({ mine, theirs }: Position, myHits: number, theirHits: number, myTurn: boolean): number {
  if (mine.standing(myHits) === 0) return 0;
  if (theirs.standing(theirHits) === 0) return 1;
  const me = mine.standing(myHits) + mine.standing(myTurn ? myHits : myHits + 2);
  const them = theirs.standing(theirHits) + theirs.standing(myTurn ? theirHits + 2 : theirHits);
  return me / (me + them);
}
