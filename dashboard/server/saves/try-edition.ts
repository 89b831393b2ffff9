// In a child process: runs a designer's files once they are compiled, to see whether they work and what they offer.
import { InputError, messageOf, orRefusal } from '../../../sim/base/errors.js';
import { pick } from '../../../sim/base/key-paths.js';
import { catalogue } from '../../../sim/catalogue/games.js';
import { type Stamps, takeCopies } from '../../../sim/files/file-copies.js';
import { countRange } from '../../../sim/plan/casting.js';
import { planIn } from '../../../sim/plan/make-plan.js';
import type { Plan } from '../../../sim/plan/plan.js';
import { findMode, GAME_NAMES, type LoadedGame, loadGame, roleOf, strategiesIn } from '../../../sim/plan/registry.js';
import { resolveRules } from '../../../sim/plan/rules.js';
import { offerOnly, openBundle } from '../../../sim/plugins/open.js';
import type { Bundle } from '../../../sim/plugins/plugin.js';
import { withPool } from '../../../workers/pool.js';
import type { Edition, OwnGame } from './edition.js';

/** Of each mode. A misspelt name compiles, and fails only in play. */
const TRIAL_GAMES = 10;

type Contents = Omit<Edition, 'id' | 'sources'>;

/** The data files that were asked for are stamped either way, so that mending one is noticed. */
type Trial = { readonly stamps: Stamps } & (Contents | { readonly failure: string; readonly badInput: boolean });

/** If `thorough`, every variant must be sound too, and a few games are played. */
export async function tryEdition(bundles: readonly Bundle[], thorough: boolean): Promise<Trial> {
  const stamps: Stamps = new Map();
  try {
    return { stamps, ...(await contentsOf(bundles, thorough, stamps)) };
  } catch (error) {
    return { stamps, failure: messageOf(error), badInput: error instanceof InputError };
  }
}

async function contentsOf(bundles: readonly Bundle[], thorough: boolean, stamps: Stamps): Promise<Contents> {
  const plugins = await Promise.all(bundles.map(openBundle));
  offerOnly(plugins);
  const filesOf = (wanted: string): string[] => plugins.flatMap(({ kind, file }) => (kind === wanted ? file : []));
  const loaded = await Promise.all(filesOf('game').map(loadGame));
  refuseClash(loaded);

  const strategies = filesOf('strategy');
  const games = await catalogue(GAME_NAMES, strategies);
  const own: OwnGame[] = [];
  const copies = new Map<string, Buffer>();
  for (const game of loaded) {
    const [read, rules] = await takeCopies(stamps, async () => {
      games.push(...(await catalogue([game.name], strategies)));
      if (thorough) await playSome(game);
      return rulesOf(game, thorough);
    });
    own.push({ name: game.name, file: game.plugins[0].file, ...rules, reads: [...read.keys()] });
    for (const [file, bytes] of read) copies.set(file, bytes);
  }
  return { plugins, copies, games, own };
}

function refuseClash(games: readonly LoadedGame[]): void {
  for (const { name } of games) {
    const [first, second] = games.filter((each) => each.name === name).map(({ plugins }) => plugins[0].file);
    if (second !== undefined)
      throw new InputError(`${first} and ${second}: two games are called "${name}"; give one another name`);
  }
}

function rulesOf(game: LoadedGame, thorough: boolean): Pick<OwnGame, 'defaults' | 'variants'> {
  const under = (...rules: string[]): OwnGame['defaults'] => pick(resolveRules(game, { rules }), 'rules', 'cardLists');
  const variants = Object.keys(game.rules.variants ?? {}).flatMap((name) => {
    const rules = thorough ? under(name) : orRefusal(() => under(name));
    return rules instanceof InputError ? [] : [[name, rules]];
  });
  return { defaults: under(), variants: Object.fromEntries(variants) };
}

function playSome(game: LoadedGame): Promise<void> {
  return withPool({ workers: 1 }, async (pool) => {
    for (const mode of Object.keys(game.modes)) {
      const plan = await quickPlan(game, mode);
      if (plan !== undefined) for await (const _batch of pool.play(plan));
    }
  });
}

/** The default field, or the nearest to it in which nobody searches or must first be trained. There may be none. */
async function quickPlan(game: LoadedGame, name: string): Promise<Plan | undefined> {
  const mode = findMode(game, name);
  const isQuick = ({ entrants }: Plan): boolean =>
    entrants
      .flatMap(({ strategy, against }) => strategiesIn(roleOf(mode, against), strategy))
      .every(({ definition }) => !definition.looksAhead && !definition.isLearned);
  const atRandom = { defaultStrategy: 'random' };
  for (const field of [{}, atRandom, { ...atRandom, sample: countRange(mode.seats ?? 2).default }]) {
    const plan = await planIn(game, { ...field, mode: name, games: TRIAL_GAMES, seed: 0 }).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
    });
    if (plan && isQuick(plan)) return plan;
  }
  return undefined;
}
