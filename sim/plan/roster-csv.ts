import { type Info, parse } from 'csv-parse/sync';
import { InputError, messageOf } from '../engine/errors.js';
import { readText } from './files.js';
import type { FurtherKeys, SideDraft } from './spec.js';

interface Row {
  readonly record: string[];
  readonly info: Info;
}

function readRows(file: string): Row[] {
  const text = readText(file);
  try {
    return parse(text, {
      info: true,
      trim: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
    }) as never;
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`);
  }
}

/** A row per member under a header row. Rows with the same `team` make one side, and may each give its further keys. */
export function readCsvRoster(file: string, furtherKeys: readonly string[] = []): SideDraft[] {
  const [header, ...rows] = readRows(file);
  const keys = header?.record.map((key) => key.toLowerCase()) ?? [];
  const repeated = keys.find((key, column) => keys.indexOf(key) < column);
  if (repeated !== undefined)
    throw new InputError(`${file}:${header.info.lines}: two columns are headed "${repeated}"`);

  const sides = new Map<string | number, SideDraft>();
  for (const { record, info } of rows) {
    const where = `${file}:${info.lines}`;
    const filled = keys.map((key, column) => [key, record[column]] as const).filter(([, value]) => value !== '');
    const { team, strategy, name, ...fields } = Object.fromEntries(filled) as Partial<Record<string, string>>;
    const side = sides.get(team ?? info.lines) ?? {
      name: team,
      members: [],
      where,
      file: { values: {}, where: () => file },
    };
    if (strategy !== undefined && (side.strategy ?? strategy) !== strategy) {
      throw new InputError(`${where}: team ${team} already has the strategy ${side.strategy}`);
    }
    let { further } = side;
    for (const key of furtherKeys) {
      further = withKey(further ?? { values: {}, where: () => side.where }, key, fields[key.toLowerCase()], where);
      delete fields[key.toLowerCase()];
    }
    const members = [...side.members, { name, fields: Object.entries(fields), where }];
    sides.set(team ?? info.lines, { ...side, members, strategy: strategy ?? side.strategy, further });
  }
  return [...sides.values()];
}

function withKey(further: FurtherKeys, key: string, value: string | undefined, where: string): FurtherKeys {
  const earlier = further.values[key];
  if (value === undefined || value === earlier) return further;
  if (earlier !== undefined) throw new InputError(`${where}: this team already has the ${key} ${earlier}`);
  return {
    values: { ...further.values, [key]: value },
    where: (path) => (path[0] === key ? where : further.where(path)),
  };
}
