// What a report says of traits that are, or perhaps should be, unique at the table.

import { groupBy } from '../base/key-paths.js';
import type { Entrant, Plan } from '../plan/plan.js';
import { uniqueInWords, unseatedAmong } from '../plan/unique-traits.js';
import { sumOf } from '../stats/linear.js';
import { firstFew, listed, percent } from './format.js';
import { namesIn } from './shown-names.js';

/** Among stats and other traits, a repeat is taken as normal unless the trait is called something that a box has one of. */
const ONE_TO_A_BOX = /faction|character|role|hero|leader|nation|civili[sz]ation|house|clan|tribe|colou?r/i;

/** One remark, if a designer's game seats a faction twice and may not mean to. */
export function repeatRemark(plan: Plan): string | null {
  const { traits, stats, unique, fixedSeats, noun } = plan.description;
  const isOwn = plan.versions.plugins?.some(({ kind }) => kind === 'game');
  // A game that calls any trait unique has thought about the others.
  if (!isOwn || unique !== undefined || fixedSeats || plan.seats === 1) return null;
  const isWholeBuild = stats.length === 0 && traits.length === 1;
  for (const key of traits.filter((each) => isWholeBuild || ONE_TO_A_BOX.test(each))) {
    const share = repeatShare(plan, key);
    if (share === undefined) continue;
    return (
      `This field seats one ${key} twice in about ${percent(share, 0)} of ${noun[1]}. ` +
      `If your rules forbid that, add unique: ['${key}'] to the game's builds (in the full form, unique: true to the trait).`
    );
  }
  return null;
}

/** The share of tables with a repeat. There is none to give if no table has one, or if every table must. */
function repeatShare({ entrants, seats }: Plan, key: string): number | undefined {
  const heldBy = ({ members }: Entrant): unknown => members[0][key];
  if (entrants.some((entrant) => entrant.members.some((member) => member[key] !== heldBy(entrant)))) return undefined;
  const opponents = entrants.filter(({ against }) => against);
  const cleanShare = (pool: readonly Entrant[], size: number, taken?: unknown): number => {
    const free = pool.filter((entrant) => heldBy(entrant) !== taken);
    const sizes = [...groupBy(free, heldBy).values()].map(({ length }) => length);
    return waysToPick(sizes, size) / waysToPick(new Array(pool.length).fill(1), size);
  };
  const shares =
    opponents.length === 0
      ? [cleanShare(entrants, seats)]
      : entrants.flatMap((host) => (host.against ? [] : cleanShare(opponents, seats - 1, heldBy(host))));
  const clean = sumOf(shares) / shares.length;
  return clean > 0 && clean < 1 ? 1 - clean : undefined;
}

/** The ways to pick `count` from groups of some sizes, with no two from one group. */
function waysToPick(sizes: readonly number[], count: number): number {
  const ways: number[] = [1, ...new Array(count).fill(0)];
  for (const size of sizes) for (let picked = count; picked > 0; picked--) ways[picked] += size * ways[picked - 1];
  return ways[count];
}

/** Says so if some opponents can never sit with the field. */
export function idleOpponentWarnings(plan: Plan): string[] {
  const { entrants, seats, description } = plan;
  const idle = unseatedAmong(entrants, seats, description.unique).filter(({ against }) => against);
  if (idle.length === 0) return [];
  const names = namesIn(plan);
  const who = listed(firstFew(idle.map((entrant) => names[entrants.indexOf(entrant)])));
  return [`Of the opponents, ${who} can never play, since ${uniqueInWords(description.unique)}.`];
}
