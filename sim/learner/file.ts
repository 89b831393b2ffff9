// A trained player as plain data: what `sim train` writes, and a plan keeps. docs/learning.md describes the format.
import { createHash } from 'node:crypto';
import * as z from 'zod';
import { InputError } from '../base/errors.js';
import { PACKAGE_NAME } from '../base/product.js';
import type { Inputs } from './inputs.js';
import { layoutOf, type Network } from './network.js';
import { isEach, type Path, ROOTS, stepsOf } from './paths.js';

export const LEARNED_FORMAT = 1;
const KIND = `${PACKAGE_NAME} learned strategy`;

/** What a network was trained on, and how. */
export interface Provenance {
  readonly game: string;
  readonly mode: string;
  /** Digests of the game's code and of the rules in force. */
  readonly code: string;
  readonly rules: string;
  readonly seed: number;
  readonly decisions: number;
  readonly unaided: boolean;
}

export interface LearnedFile extends Provenance, Omit<Network, 'weights'> {
  readonly kind: string;
  readonly format: number;
  /** In base 64: for each group of weights, a float and then a signed byte for each, which it multiplies. */
  readonly weights: string;
  /** Of all the rest. */
  readonly digest: string;
}

const GROUP = 32;
const GROUP_BYTES = 4 + GROUP;

export const digestOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

export function fileOf({ inputs, trunk, head, weights }: Network, provenance: Provenance): LearnedFile {
  const bytes = Buffer.alloc((weights.length / GROUP) * GROUP_BYTES);
  for (let group = 0; group < weights.length / GROUP; group++) {
    const own = weights.subarray(group * GROUP, (group + 1) * GROUP);
    const unit = Math.fround(own.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1e-9) / 127);
    bytes.writeFloatLE(unit, group * GROUP_BYTES);
    for (const [place, weight] of own.entries())
      bytes.writeInt8(Math.round(weight / unit), group * GROUP_BYTES + 4 + place);
  }
  const contents = {
    kind: KIND,
    format: LEARNED_FORMAT,
    ...provenance,
    trunk,
    head,
    inputs,
    weights: bytes.toString('base64'),
  };
  return { ...contents, digest: digestOf(contents) };
}

export function networkOf({ inputs, trunk, head, weights: text }: LearnedFile): Network {
  const bytes = Buffer.from(text, 'base64');
  const weights = new Float32Array((bytes.length / GROUP_BYTES) * GROUP);
  for (let group = 0; group < weights.length / GROUP; group++) {
    const unit = bytes.readFloatLE(group * GROUP_BYTES);
    for (let place = 0; place < GROUP; place++)
      weights[group * GROUP + place] = unit * bytes.readInt8(group * GROUP_BYTES + 4 + place);
  }
  return { inputs, trunk, head, weights };
}

/** Keeps the long parts on a line each. */
export const textOf = (file: LearnedFile): string =>
  `{\n${Object.entries(file)
    .map(([key, value]) => `  ${JSON.stringify(key)}: ${JSON.stringify(value)}`)
    .join(',\n')}\n}\n`;

// A reader is compiled from the inputs, and anyone may have written them, so nothing of another shape gets through.

const key = z.union([z.string(), z.number()]);
const simpleStep = z.union([
  key,
  z.strictObject({ turn: z.int().min(0) }),
  z.strictObject({ is: z.enum(['seat', 'each', 'last', 'set']) }),
  z.strictObject({ get: key }),
]);
const LONGEST_PATH = 16;
const pathOf = (step: z.ZodType, most: number, roots: readonly string[]): z.ZodType =>
  z
    .tuple([z.enum(roots)], step)
    .refine((path) => path.length <= LONGEST_PATH && stepsOf(path as unknown as Path).filter(isEach).length <= most);
const target = pathOf(simpleStep, 0, ['view']);
const step = z.union([simpleStep, z.strictObject({ into: target }), z.strictObject({ among: target })]);

function inputsFrom(roots: readonly string[]): z.ZodType {
  const path = pathOf(step, 1, roots);
  const bands = z
    .array(z.number())
    .min(1)
    .refine((all) => all.every((band, place) => !(band <= all[place - 1])));
  const values = z.array(z.union([key, z.boolean()]));
  return z.array(z.union([z.strictObject({ path, bands }), z.strictObject({ path, values })])).max(1000);
}

const width = z.int().min(GROUP).max(1024).multipleOf(GROUP);
const question = z.strictObject({
  asked: z.string().optional(),
  mixes: z.boolean(),
  inputs: inputsFrom(ROOTS.slice(-2)),
});

const schema = z.looseObject({
  game: z.string(),
  mode: z.string(),
  trunk: width,
  head: width,
  inputs: z.strictObject({
    seats: z.int().min(1),
    view: inputsFrom(ROOTS.slice(0, -2)),
    asking: pathOf(simpleStep, 0, ['view', 'options']).optional(),
    questions: z.array(question).min(1).max(100),
  }),
  weights: z.base64(),
});

export const isLearnedFile = (value: unknown): boolean => (value as Partial<LearnedFile> | null)?.kind === KIND;

const sound = new Set<string>();

/** `name` is what messages call it. */
export function checkedFile(name: string, value: unknown): LearnedFile {
  if (!isLearnedFile(value)) throw new InputError(`${name} is not a strategy that "sim train" wrote`);
  const { digest, ...contents } = value as LearnedFile;
  if (contents.format > LEARNED_FORMAT)
    throw new InputError(`${name} is in format ${contents.format}, newer than this balancelab reads; upgrade it`);
  const isWhole = (): boolean =>
    schema.safeParse(contents).success &&
    Buffer.byteLength(contents.weights, 'base64') === (layoutOf(contents).size / GROUP) * GROUP_BYTES;
  // A study checks one file for each of its plans.
  if (digest !== digestOf(contents) || !(sound.has(digest) || isWhole()))
    throw new InputError(`${name} is damaged, or has been edited; train it again`);
  sound.add(digest);
  return value as LearnedFile;
}

export function usesHints({ view, questions }: Inputs): boolean {
  return [...view, ...questions.flatMap(({ inputs }) => inputs)].some(({ path }) => /hints$/i.test(path[0]));
}
