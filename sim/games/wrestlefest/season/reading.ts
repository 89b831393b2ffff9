import type { Written, WrittenField } from '../../../api/definition.js';

/** Refuses the input, at a path below the part being read. */
export type Refuse = (cause: string, ...path: (string | number)[]) => never;

export type Entry = Written['keys'];

export function isEntry(value: unknown): value is Entry {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isName(value: unknown): value is string {
  return typeof value === 'string' && value.trim() !== '' && !/\p{Cc}/u.test(value);
}

/** YAML reads a name such as 1984 as a number. */
export function sameName(name: string, given: unknown): boolean {
  return name !== '' && typeof given !== 'object' && name.toLowerCase() === String(given).trim().toLowerCase();
}

export function refuseOtherKeys(
  entry: Entry,
  valid: readonly string[],
  { advice }: WrittenField,
  refuse: Refuse,
): void {
  const other = Object.keys(entry).find((key) => !valid.includes(key));
  if (other !== undefined) refuse(`unknown key ${JSON.stringify(other)}${advice(other, valid)}`, other);
}
