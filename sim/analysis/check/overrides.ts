import { existsSync } from 'node:fs';
import { InputError } from '../../engine/errors.js';
import { COMMENT_KEY, readYaml } from '../../plan/files.js';
import type { Plan } from '../../plan/plan.js';
import { definitionOf, isCalled, type LoadedGame } from '../../plan/registry.js';
import { parseSetting } from '../../plan/settings.js';
import { RulesReader } from '../../plan/sheets/read-rules.js';
import { isSheetFile } from '../../plan/sheets/sheet.js';
import { advice, unknown } from '../../plan/suggest.js';
import { isMapValue, valueAt } from '../../plan/trees.js';

/** `--rules` and `--set`. */
export interface Overrides {
  readonly rules?: readonly string[] | undefined;
  readonly set?: readonly string[] | undefined;
}

interface Candidate {
  readonly plan: Plan;
  readonly game: LoadedGame;
}

/** For each plan, the overrides that are meant for its game. One that suits no plan is refused. */
export async function shareOut({ rules = [], set = [] }: Overrides, plans: readonly Plan[]): Promise<Overrides[]> {
  const candidates = await Promise.all(plans.map(async (plan) => ({ plan, game: await definitionOf(plan) })));
  const overlayTakers = rules.map((given) => takersOfOverlay(given, candidates));
  const settingTakers = set.map((given) => takersOfSetting(given, plans));
  return plans.map((_, place) => ({
    rules: rules.filter((_, flag) => overlayTakers[flag][place]),
    set: set.filter((_, flag) => settingTakers[flag][place]),
  }));
}

/** A near miss goes to the plans that fit it best, whose own rules then say what is wrong with it. */
function bestFits(fits: readonly number[], refusal: string): boolean[] {
  const best = Math.max(...fits);
  if (best === 0) throw new InputError(refusal);
  return fits.map((fit) => fit === best);
}

function noSuchKey(key: string, plans: readonly Plan[]): string {
  const valid = new Set(plans.flatMap(({ rules }) => Object.keys(rules ?? {})));
  return `no scenario has the rules key "${key}"${advice(key, [...valid])}`;
}

function takersOfSetting(given: string, plans: readonly Plan[]): boolean[] {
  const { name, path } = parseSetting(given);
  const depths = plans.map(
    ({ rules }) => path.filter((_, last) => valueAt(rules, path.slice(0, last + 1)) !== undefined).length,
  );
  return bestFits(depths, `${name}: ${noSuchKey(path[0], plans)}`);
}

function takersOfOverlay(given: string, candidates: readonly Candidate[]): boolean[] {
  if (isSheetFile(given)) {
    const fits = candidates.map(({ game, plan }) => new RulesReader(game, plan.rules).affinity(given));
    return bestFits(fits, `${given}: has no table of rules for any scenario here`);
  }
  const variants = candidates.map(({ game }) => Object.keys(game.rules.variants ?? {}));
  const known = [...new Set(variants.flat())];
  if (known.includes(given) || !(existsSync(given) || /[./\\]/.test(given))) {
    const fits = variants.map((own) => +own.includes(given));
    return bestFits(fits, `--rules: ${unknown('variant or file', given, known)}`);
  }
  const plans = candidates.map(({ plan }) => plan);
  const { value, where } = readYaml(given);
  const keys = isMapValue(value) ? Object.keys(value).filter((key) => key !== COMMENT_KEY) : [];
  if (keys.length === 0) throw new InputError(`${given}: must be a map of rules keys`);
  const game = valueAt(value, ['game']);
  if (game !== undefined) {
    const fits = candidates.map((each) => +isCalled(each.game, game));
    return bestFits(fits, `${where(['game'])}: these rules are for ${game}, which no scenario here plays`);
  }
  const fits = plans.map(({ rules }) => keys.filter((key) => valueAt(rules, [key]) !== undefined).length);
  return bestFits(fits, `${where([keys[0]])}: ${noSuchKey(keys[0], plans)}`);
}
