import { InputError } from '../../sim/base/errors.js';
import { named } from '../../sim/base/suggestions.js';
import type { GameEntry, RoleEntry } from '../../sim/catalogue/games.js';
import type { Plan, PlayRequest } from '../../sim/plan/plan.js';
import { parseSpec } from '../../sim/plan/spec.js';
import { fileOfStrategy, splitStrategy } from '../../sim/plan/strategy-choice.js';
import { type Edition, editionInUse } from './saves/edition.js';
import { codeFault } from './saves/outdated.js';
import { Watcher } from './saves/watcher.js';

/**
 * What pages may play. On the command line a game, a strategy or some rules may be a path; here each must be the name
 * of something registered, so that no request can name a file to read or code to load.
 */
export class Registered {
  private constructor(readonly watcher: Watcher) {}

  /** The built-in games, and the designer's files that the command line has named, as they were last saved. */
  static async load(files: readonly string[] = []): Promise<Registered> {
    return new Registered(await Watcher.start([...new Set(files)]));
  }

  /** Within a request or its job, the one with which that began. A cache of answers from a game needs its `id`. */
  get edition(): Edition {
    return editionInUse() ?? this.watcher.edition;
  }

  get games(): readonly GameEntry[] {
    return this.edition.games;
  }

  close(): void {
    this.watcher.close();
  }

  checkRequest(request: Omit<PlayRequest, 'roster'>): void {
    const { game, mode, rules = [], strategies = [], entrants = [], against = [] } = request;
    const entry = named('game', this.games, game ?? this.games[0].name);
    const field = named('mode', entry.modes, mode ?? entry.modes[0].name);
    const variants = entry.variants.map((name) => ({ name }));
    for (const layer of rules) if (typeof layer === 'string') named('variant', variants, layer);
    for (const strategy of strategies) checkStrategy(field, strategy);
    for (const spec of entrants) checkSpec(field, spec);
    for (const spec of against) checkSpec(field.opponents ?? field, spec);
  }

  /** A stored run says what to load too, and anyone may have written its folder. */
  checkPlan({ game, mode, entrants, versions, learned = {} }: Plan): void {
    const fault = codeFault({ game, versions }, this.edition);
    if (fault !== undefined) throw new InputError(fault);
    const field = named('mode', named('game', this.games, game).modes, mode);
    for (const { strategy, against } of entrants) {
      if (versions.plugins?.some(({ file }) => file === fileOfStrategy(strategy))) continue;
      if (Object.hasOwn(learned, fileOfStrategy(strategy) ?? '')) continue;
      checkStrategy(against ? (field.opponents ?? field) : field, strategy);
    }
  }
}

function checkStrategy(role: RoleEntry, text: string): void {
  const { name, playouts } = splitStrategy(text);
  named('strategy', role.strategies, name);
  if (playouts !== undefined && name === 'mcts') checkStrategy(role, playouts);
}

function checkSpec(role: RoleEntry, spec: string): void {
  if (role.roster.some(({ name }) => name === spec)) return;
  const { strategy } = parseSpec(spec, spec);
  if (strategy !== undefined) checkStrategy(role, strategy);
}
