// A config's paths are relative to the config, so that a check is the same from any folder.
import { asSeenFrom, beside, strategyBeside, withFile } from '../../plan/beside.js';
import type { Entrant, Plan } from '../../plan/plan.js';
import { parseSpec } from '../../plan/spec.js';
import { fileOfStrategy } from '../../plan/strategy-choice.js';

/** Quoted text, which is passed over, or else a SPEC's `strategy=` part. */
const STRATEGY_PART = /"[^"]*"|(?<=^|[,+])(\s*strategy\s*=(?:"[^"]*"|[^,+"])*)/gi;

export { beside, strategyBeside };

export function specBeside(config: string, spec: string): string {
  return spec.replace(STRATEGY_PART, (whole, part: string | undefined) => {
    const strategy = part && parseSpec(part, spec).strategy;
    if (!strategy || fileOfStrategy(strategy) === undefined) return whole;
    return `strategy="${strategyBeside(config, strategy).replaceAll('"', '""')}"`;
  });
}

/** Calls each strategy file by its path from the config. A plan finds its plugins by hash, so it plays as before. */
export function namedFromConfig(config: string, plan: Plan): Plan {
  const { plugins, strategies } = plan.versions;
  if (plugins === undefined) return plan;
  const renamed = (strategy: string): string => withFile(strategy, (file) => asSeenFrom(config, file));
  const relabelled = (entrant: Entrant): Entrant => {
    const { label, strategy } = entrant;
    const [, before, after] = /^(.*?)(\)?(?: #\d+)?)$/s.exec(label) as string[];
    const shown = before === strategy || before.endsWith(` (${strategy}`);
    const name = renamed(strategy);
    return { ...entrant, strategy: name, label: shown ? before.slice(0, -strategy.length) + name + after : label };
  };
  return {
    ...plan,
    entrants: plan.entrants.map(relabelled),
    versions: {
      ...plan.versions,
      strategies: Object.fromEntries(Object.entries(strategies).map(([name, version]) => [renamed(name), version])),
      plugins: plugins.map((each) => (each.kind === 'strategy' ? { ...each, file: renamed(each.file) } : each)),
    },
  };
}
