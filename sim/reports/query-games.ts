// Which columns of a query's answer hold the numbers of stored games. A name proves nothing (`count(*) AS game`), so
// each column is followed back through DuckDB's plan to the table that it came from.
import { quotedIdentifier, quotedString } from '@duckdb/node-api';
import type { Database } from '../store/database.js';

export interface GameColumn {
  readonly column: number;
  /** The column that holds each game's run, if the answer has one. */
  readonly runColumn: number | null;
}

/** A table's `game` or `run`, unchanged. Two columns with the same `rows` are of the same stored row. */
interface Origin {
  readonly name: string;
  readonly rows: string;
}

/** By column. It is absent as a whole where not even the number of columns is known. */
type Origins = readonly (Origin | undefined)[] | undefined;

interface Expression {
  readonly type: string;
  readonly index: number;
  readonly qname?: { readonly path: readonly string[] };
  readonly children: readonly Expression[];
}

/** As much of an operator of `json_serialize_plan` as is read here. Each kind has only some of it. */
interface Operator {
  readonly type: string;
  readonly children: readonly Operator[];
  readonly expressions: readonly Expression[];
  readonly groups: readonly Expression[];
  readonly grouping_functions: readonly unknown[];
  readonly join_type?: string;
  readonly table_index: number;
  readonly cte_index: number;
  readonly names: readonly string[];
  readonly column_indexes: readonly { readonly index: number }[];
  readonly function_data?: { readonly table?: string };
}

/** Aggregates that give one of their values as it is. */
const PICKING = /^(min|max|first|last|any_value|arg_?(min|max)|(min|max)_by)$/;

/** Their `game`, if they have one, is not a game's number. */
const NOT_OF_GAMES = ['runs', 'entrants'];

/** For a query that has been answered: the database is of no use afterwards. Whatever is in doubt is left out. */
export async function gameColumnsOf(database: Database, sql: string): Promise<GameColumn[]> {
  // A plan that scans runs cannot be written out, so empty tables of the same shape stand in front of the views.
  for (const { name } of await database.rows('SHOW TABLES')) {
    const table = quotedIdentifier(String(name));
    await database.rows(`CREATE TEMP TABLE ${table} AS FROM ${table} LIMIT 0`);
  }
  const [{ plan }] = await database.rows(`SELECT json_serialize_plan(${quotedString(sql)}, optimize := false) AS plan`);
  const { plans } = JSON.parse(String(plan)) as { plans?: Operator[] };
  const origins = (plans && originsOf(plans[0], new Map())) ?? [];
  return origins.flatMap((origin, column) => {
    if (origin?.name !== 'game') return [];
    const runColumn = origins.findIndex((other) => other?.name === 'run' && other.rows === origin.rows);
    return [{ column, runColumn: runColumn < 0 ? null : runColumn }];
  });
}

/** `named` gathers the results of `WITH`. */
function originsOf(operator: Operator, named: Map<number, Origins>): Origins {
  const { type, children, expressions, table_index: index } = operator;
  if (type === 'LOGICAL_MATERIALIZED_CTE') {
    named.set(index, originsOf(children[0], named));
    return originsOf(children[1], named);
  }
  const inputs = children.map((child) => originsOf(child, named));
  const [input] = inputs;
  const passed = (each: Expression): Origin | undefined =>
    each.type === 'BOUND_REF' ? input?.[each.index] : undefined;
  const picked = ({ qname, children: [value] }: Expression): Origin | undefined => {
    const origin = PICKING.test(qname?.path.at(-1) ?? '') ? passed(value) : undefined;
    // A run that is picked need not be the run of a game that is picked.
    return origin?.name === 'game' ? origin : undefined;
  };
  switch (type) {
    case 'LOGICAL_GET':
      return scanned(operator);
    case 'LOGICAL_CTE_REF':
      return named.get(operator.cte_index)?.map((each) => each && { ...each, rows: `${index}(${each.rows})` });
    case 'LOGICAL_PROJECTION':
      return expressions.map(passed);
    case 'LOGICAL_AGGREGATE_AND_GROUP_BY':
      return [...operator.groups.map(passed), ...expressions.map(picked), ...unknowns(operator.grouping_functions)];
    case 'LOGICAL_WINDOW':
    case 'LOGICAL_UNNEST':
      return input && [...input, ...unknowns(expressions)];
    case 'LOGICAL_CROSS_PRODUCT':
    case 'LOGICAL_COMPARISON_JOIN':
    case 'LOGICAL_ANY_JOIN':
      return joined(operator.join_type ?? 'INNER', inputs);
    case 'LOGICAL_UNION':
      return stacked(inputs);
    case 'LOGICAL_FILTER':
    case 'LOGICAL_ORDER_BY':
    case 'LOGICAL_LIMIT':
    case 'LOGICAL_DISTINCT':
    case 'LOGICAL_SAMPLE':
    case 'LOGICAL_EXCEPT':
    case 'LOGICAL_INTERSECT':
      return input;
    default:
      return undefined;
  }
}

const unknowns = (columns: readonly unknown[]): undefined[] => columns.map(() => undefined);

function scanned({ function_data, names, column_indexes, table_index }: Operator): Origins {
  const table = function_data?.table;
  if (table === undefined) return undefined;
  return column_indexes.map(({ index }) => {
    const name = names[index];
    const followed = (name === 'game' || name === 'run') && !NOT_OF_GAMES.includes(table);
    return followed ? { name, rows: `${table_index}` } : undefined;
  });
}

function joined(kind: string, [left, right]: readonly Origins[]): Origins {
  if (kind === 'SEMI' || kind === 'ANTI') return left;
  if (kind === 'MARK') return left && [...left, undefined];
  return ['INNER', 'LEFT', 'RIGHT', 'FULL', 'SINGLE'].includes(kind) ? left && right && [...left, ...right] : undefined;
}

function stacked(branches: readonly Origins[]): Origins {
  return branches[0]?.map((first, column) => {
    const all = branches.map((branch) => branch?.[column]);
    const agreed = first !== undefined && all.every((each) => each?.name === first.name);
    return agreed ? { name: first.name, rows: `(${all.map((each) => each?.rows)})` } : undefined;
  });
}
