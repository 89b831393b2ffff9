import type { AnyGame } from '../engine/contract.js';
import { InputError } from '../engine/errors.js';
import { LIMITS } from './limits.js';
import { withCommas } from './numbers.js';

export function checkEntrantCount(count: number, blame = ''): void {
  if (count <= LIMITS.entrants) return;
  throw new InputError(
    `${blame}${withCommas(count)} entrants are too many; the most is ${withCommas(LIMITS.entrants)}`,
  );
}

export function checkName(name: string | undefined, where: string): void {
  if (name === undefined) return;
  if (name.length > LIMITS.nameLength)
    throw new InputError(`${where}: a name cannot have over ${LIMITS.nameLength} characters`);
  if (/\p{Cc}/u.test(name))
    throw new InputError(`${where}: a name cannot hold control characters, such as a line break`);
}

export function checkTitleRounds(titles: AnyGame['titles']): void {
  if (titles === undefined || titles.names.length * titles.rounds <= LIMITS.titleRounds) return;
  const { names, rounds, roundNoun } = titles;
  const most = `titles times ${roundNoun[1]} can be at most ${withCommas(LIMITS.titleRounds)}`;
  throw new InputError(
    `${withCommas(rounds)} ${roundNoun[1]} are too many to record: ${most}, and the titles number ${names.length}`,
  );
}
