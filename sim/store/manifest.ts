import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { RunError } from '../base/errors.js';
import { orFailure } from '../base/system-errors.js';
import { writeWhole } from '../files/writing.js';
import type { KeptRequest, Plan } from '../plan/plan.js';

/** docs/run-format.md describes this version. */
export const FORMAT_VERSION = 1;
export const MANIFEST_FILE = 'manifest.json';

const STATUSES = ['running', 'complete', 'interrupted', 'failed'] as const;

export interface Manifest {
  readonly format: number;
  /** The version of balancelab that made the run. */
  readonly product: string;
  readonly name?: string | undefined;
  readonly created: string;
  /** A run whose process was killed stays `running`. */
  readonly status: (typeof STATUSES)[number];
  readonly totals: { readonly games: number; readonly seconds: number; readonly workers: number };
  /** Columns that some part stores as float64, though the plan's description expects whole numbers. */
  readonly fractional: readonly string[];
  readonly plan: Plan;
  /** Of the plan as it was played. A run may lack it. */
  readonly planDigest?: string;
  /** What was asked for. A run may lack it. It decides no row, and so is outside the plan and its digest. */
  readonly request?: KeptRequest | undefined;
}

const measures = z.array(z.object({ name: z.string(), label: z.string(), kind: z.string(), type: z.string() }));

const series = z.array(z.object({ name: z.string(), label: z.string(), perSeat: z.boolean() })).optional();

/** The hash is also the name of a file in the run's folder. */
const plugin = z.object({
  kind: z.enum(['game', 'strategy']),
  file: z.string(),
  hash: z.string().regex(/^[0-9a-f]{64}$/),
});

const texts = z.array(z.string()).optional();

/** Enough of the shape to tell a damaged file from a sound one. */
const outline = z.object({
  format: z.int(),
  created: z.string(),
  status: z.enum(STATUSES),
  totals: z.object({ games: z.int(), seconds: z.number() }),
  fractional: z.array(z.string()),
  plan: z.object({
    game: z.string(),
    mode: z.string(),
    games: z.int(),
    precision: z.number().positive().optional(),
    shard: z.object({ index: z.int().min(1), of: z.int().min(1), from: z.int().min(0), to: z.int() }).optional(),
    seed: z.int(),
    recorded: z.int().min(0).optional(),
    seats: z.int().min(1),
    entrants: z.array(z.object({ label: z.string(), strategy: z.string(), members: z.array(z.object({})) })).min(1),
    ruleChanges: z.array(z.object({ key: z.string() })),
    versions: z.object({ strategies: z.object({}), plugins: z.array(plugin).optional() }),
    description: z.object({ title: z.string(), noun: z.array(z.string()), measures, seatMeasures: measures, series }),
  }),
  request: z
    .object({ names: z.array(z.string().nullable()), entrants: texts, against: texts, strategies: texts, set: texts })
    .optional(),
});

export function writeManifest(folder: string, manifest: Manifest): void {
  writeWhole(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 1)}\n`);
}

export class NewerFormat extends RunError {}

export function readManifest(folder: string): Manifest {
  const file = join(folder, MANIFEST_FILE);
  const manifest: Manifest = orFailure(RunError, `${file} is damaged`, () => JSON.parse(readFileSync(file, 'utf8')));
  if (manifest?.format > FORMAT_VERSION) {
    throw new NewerFormat(`${file} is in run format ${manifest.format}, newer than this balancelab reads; upgrade it`);
  }
  const issue = outline.safeParse(manifest).error?.issues[0];
  if (issue !== undefined) throw new RunError(`${file} is damaged: ${issue.path.join('.')} is missing or wrong`);
  return manifest;
}
