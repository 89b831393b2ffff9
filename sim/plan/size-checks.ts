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
