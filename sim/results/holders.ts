import type { Holder } from '../api/contract.js';
import { range } from '../api/dice.js';
import { RunError } from '../base/errors.js';
import { together } from '../base/words.js';
import type { Entrant } from '../plan/plan.js';

/** Whoever can hold a title for a side: its team, or one of its members. */
export interface Claimant {
  readonly name: string;
  readonly build: string;
  /** `null` for the team. */
  readonly member: number | null;
  /** The members whom the title does credit to. */
  readonly members: readonly number[];
}

export const VACANT = 0;

export const titleColumn = (title: number, round: number): string => `title${title}_round${round}`;

/** A side's claimants by slot: the team in slot 0, then each member. */
export function claimantsOf({ name, members, memberBuilds, team }: Entrant): Claimant[] {
  const inTeam = team?.members ?? range(members.length);
  const teamBuild = together(inTeam.map((member) => memberBuilds[member]));
  return [
    { name: team?.name ?? name, build: teamBuild, member: null, members: inTeam },
    ...members.map(({ name }, member) => ({ name, build: memberBuilds[member], member, members: [member] })),
  ];
}

/** A title column holds 0 for a vacancy, and otherwise 1 + seat × slots + slot. */
export class HolderCodes {
  readonly slots: number;
  /** How many codes there are. */
  readonly count: number;

  constructor(
    private readonly entrants: readonly Entrant[],
    seats: number,
  ) {
    this.slots = 1 + Math.max(...entrants.map(({ members }) => members.length));
    this.count = 1 + seats * this.slots;
  }

  /** A side of one is its member, whichever way the game names it. */
  encode(holder: Holder | undefined, lineup: readonly number[]): number {
    if (holder === undefined) return VACANT;
    const { seat, member } = holder;
    const members = this.entrants[lineup[seat]]?.members;
    if (members === undefined || (member !== undefined && members[member] === undefined)) {
      throw new RunError(`a title is held by ${JSON.stringify(holder)}, who is not at the table`);
    }
    return 1 + seat * this.slots + (member === undefined ? +(members.length === 1) : 1 + member);
  }

  seatOf(code: number): number {
    return Math.floor((code - 1) / this.slots);
  }

  slotOf(code: number): number {
    return (code - 1) % this.slots;
  }
}
