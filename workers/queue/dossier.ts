import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { InputError, messageOf, RunError } from '../../sim/engine/errors.js';
import { layoutOf } from '../../sim/plan/columns.js';
import { LIMITS } from '../../sim/plan/limits.js';
import { describePlay } from '../../sim/plan/make-plan.js';
import type { Plan } from '../../sim/plan/plan.js';
import { admit } from '../../sim/plan/plugins/admitted.js';
import type { Bundle } from '../../sim/plan/plugins/plugin.js';
import { PRODUCT_VERSION } from '../../sim/plan/product.js';
import { definitionOf } from '../../sim/plan/registry.js';
import { parsed, sha256 } from './protocol.js';

/** All that a worker needs to play a plan. */
export interface Dossier {
  readonly version: string;
  readonly plan: Plan;
  readonly bundles: readonly Bundle[];
}

const plugin = { file: z.string(), hash: sha256 };

const outline = z.object({
  version: z.string(),
  bundles: z.array(z.object({ ...plugin, code: z.string() })),
  plan: z.object({
    game: z.string(),
    mode: z.string(),
    games: z.int().min(0),
    seed: z.int().min(0),
    seats: z.int().min(1).max(LIMITS.entrants),
    stepLimit: z.int().min(1).max(LIMITS.steps),
    entrants: z.array(z.object({ strategy: z.string(), against: z.boolean(), members: z.array(z.object({})) })).min(1),
    versions: z.object({ plugins: z.array(z.object({ ...plugin, kind: z.enum(['game', 'strategy']) })).optional() }),
  }),
});

/**
 * Reads a dossier that anyone may have written, and gives its plan if this worker would play it as the submitter would.
 * A plan names built-in games and strategies, and code by its hash, so nothing in it is ever opened as a file.
 */
export async function openDossier(text: string, allowPlugins: boolean): Promise<Plan> {
  if (parsed(outline, text) === undefined) throw new RunError('the plan is malformed');
  const { version, plan, bundles }: Dossier = JSON.parse(text);
  if (version !== PRODUCT_VERSION)
    throw new RunError(`it has version ${PRODUCT_VERSION} of balancelab, not ${version}`);
  if (allowPlugins) admit(bundles);
  else if (plan.versions.plugins?.length) throw new RunError('it was started without --allow-plugins');
  try {
    await checkAgainstOurCode(plan);
  } catch (error) {
    const explained = error instanceof InputError || error instanceof RunError;
    throw new RunError(`${explained ? '' : 'the plan is malformed: '}${messageOf(error)}`);
  }
  return plan;
}

async function checkAgainstOurCode(plan: Plan): Promise<void> {
  const game = await definitionOf(plan);
  if (!game.rules.schema.safeParse(plan.rules).success) throw new RunError('the rules are not valid');
  const ours = { ...plan, ...describePlay(game, plan) };
  const marksOf = (each: Plan): unknown => {
    const { dice, game, strategies } = each.versions;
    return [
      dice,
      game,
      plan.entrants.map(({ strategy }) => strategies[strategy]),
      layoutOf(each).map(({ name }) => name),
    ];
  };
  if (!isDeepStrictEqual(marksOf(ours), marksOf(plan))) {
    throw new RunError('its dice, game or strategies are not those that the plan was made with');
  }
}
