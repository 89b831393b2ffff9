import type { Entrant } from '../../plan/plan.js';

/** What an entrant is called, less the strategy and the number that tell it from others. A bare build has no name. */
export function baseName({ label, build, strategy }: Entrant): string | undefined {
  const name = label.replace(/ #\d+$/, '').replace(` (${strategy})`, '');
  return name === build || name === strategy ? undefined : name;
}

const quoted = (text: string): string => (/[,+="]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** An entrant as `--entrant` takes it. A name goes to its only member; with no members, it is a roster's. */
export function specOf({ members, strategy }: Pick<Entrant, 'members'> & { strategy?: string }, name?: string): string {
  const builds = members.map(({ name: _name, ...build }) =>
    Object.entries(build).map(([key, value]) => `${key}=${quoted(String(value))}`),
  );
  const written = new Set(builds.map(String)).size > 1 ? builds : [[name && quoted(name), ...(builds[0] ?? [])]];
  const sides = written.map((parts) => parts.filter(Boolean).join(',')).join('+');
  return [sides, strategy && `strategy=${quoted(strategy)}`].filter(Boolean).join(',');
}
