// Keys for a search to vary, for a designer who does not know where to start.
import { isDeepStrictEqual } from 'node:util';
import type { Pool } from '../../../workers/pool.js';
import { range } from '../../api/dice.js';
import { InputError } from '../../base/errors.js';
import { leaves } from '../../base/key-paths.js';
import { tablesIn } from '../../files/sheets/table-shapes.js';
import { makePlan } from '../../plan/make-plan.js';
import type { Plan } from '../../plan/plan.js';
import { costColumnOf, tablesIn as namedTablesIn } from '../../worth/tables.js';
import { editedPlan, sameField } from '../plans.js';
import type { SeededRequest } from '../study.js';

const MOST_KEYS = 12;
const STEPS = 2;
const SMALL = 5;
/** A value that changes none of this many games is no place to start. */
const GAMES = 60;

/** Two steps either way, each about a tenth of a large value. A small count goes down to 0, which may be the fix. */
function around(value: number): number[] {
  if (Number.isInteger(value) && value >= 0 && value <= SMALL) return range(value + STEPS + 1);
  const step = Number.isInteger(value) ? Math.max(1, Math.round(Math.abs(value) / 10)) : Math.abs(value) / 10;
  const values = Array.from({ length: 2 * STEPS + 1 }, (_, at) =>
    Number((value + (at - STEPS) * step).toPrecision(12)),
  );
  return values.filter((each) => each >= Math.min(0, 2 * value));
}

async function firstGames(plan: Plan, pool: Pool, signal: AbortSignal): Promise<number[][]> {
  const games: number[][] = [];
  for await (const { count, columns } of pool.play({ ...plan, games: GAMES }, { from: 0, to: GAMES, signal })) {
    for (let row = 0; row < count; row++) games.push(Object.values(columns).map((column) => column[row]));
  }
  return games;
}

/**
 * As `--vary` takes them: the single numbers that change how the games go and leave the field as it is, then the
 * costs of any cards. The general ones are tried first, and those left when `signal` fires are `untried`.
 */
export async function suggestedKeys(
  request: SeededRequest,
  pool: Pool,
  signal: AbortSignal,
): Promise<{ lines: string[]; untried: number }> {
  const plan = await makePlan(request);
  const tables = tablesIn(plan.rules, plan.cardLists);
  const singles = leaves(plan.rules)
    .filter((leaf): leaf is [string, number] => typeof leaf[1] === 'number')
    .filter(([key]) => !tables.some((table) => key.startsWith(`${table.key}.`)))
    .sort(([a], [b]) => a.split('.').length - b.split('.').length);
  let untried = singles.length;
  const usual = await firstGames(plan, pool, signal);
  const lines: string[] = [];
  for (const [key, value] of singles) {
    if (lines.length === MOST_KEYS) break;
    const legal = new Map<number, Plan>();
    for (const each of around(value)) {
      const edited = await editedPlan(request, plan, { set: [`${key}=${each}`] }).catch((error: unknown): undefined => {
        if (!(error instanceof InputError)) throw error;
      });
      if (edited !== undefined && sameField(request, plan, edited)) legal.set(each, edited);
    }
    const [values, plans] = [[...legal.keys()], [...legal.values()]];
    let matters = false;
    for (const end of values.length > 1 ? [plans[0], plans[plans.length - 1]] : []) {
      // A value that the game fails on is one to leave alone.
      const games: number[][] = matters ? usual : await firstGames(end, pool, signal).catch(() => usual);
      matters ||= !isDeepStrictEqual(games, usual);
    }
    if (signal.aborted) break;
    untried--;
    if (matters) lines.push(`${key}=${rangeText(values)}`);
  }
  const costs = namedTablesIn(plan.rules).flatMap((table) => {
    const column = costColumnOf(table);
    return column === undefined ? [] : `${table.key}.*.${column}=±${STEPS}`;
  });
  return { lines: [...lines, ...costs], untried };
}

function rangeText(values: readonly number[]): string {
  const step = values[1] - values[0];
  const isEven = values.every((value, at) => Number.isInteger(value) && value === values[0] + at * step);
  return isEven ? `${values[0]}..${values.at(-1)}${step === 1 ? '' : `:${step}`}` : values.join(',');
}
