/** A designer's file as a plan refers to it. The code is carried beside the plan, never in it. */
export interface Plugin {
  /** As the user wrote it. It names the plugin in messages and labels, and is never opened on a plan's say-so. */
  readonly file: string;
  /** SHA-256 of the bundled code, in hexadecimal. */
  readonly hash: string;
}

export interface PlanPlugin extends Plugin {
  readonly kind: 'game' | 'strategy';
}

/** A designer's file with all that it imports, as one CommonJS script. */
export interface Bundle extends Plugin {
  readonly code: string;
}

/** The mode of a game in the short form. */
export const ONLY_MODE = 'standard';

export const CODE_FILE = /\.[cm]?[jt]s$/i;

/** Tells the path of a designer's file from the name of a game or strategy. */
export function isPath(reference: string): boolean {
  return CODE_FILE.test(reference) || /[/\\]/.test(reference);
}

/** Tells what a file exports, however badly it is written. */
export function isGame(exported: unknown): boolean {
  const has = (...keys: string[]): boolean => keys.some((key) => key in Object(exported));
  return has('start', 'step') || (has('modes') && !has('choose', 'create'));
}

/** What stands for the file of a game that a program gave as an object. */
export const heldFile = (number: number): string => `<object ${number}>/game`;

export const isHeldInThread = (file: string): boolean => /^<object \d+>\/game$/.test(file);
