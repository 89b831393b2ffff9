import * as z from 'zod';
import { InputError, messageOf, RunError } from '../base/errors.js';
import { unknown } from '../base/suggestions.js';
import { orFailure } from '../base/system-errors.js';
import { checkIds, readCheckFile } from '../store/documents.js';
import { CHECK_FORMAT, type CheckResult, type ScenarioResult } from './result.js';

/** A stored check without its findings. One that cannot be read has only its id and `problem`. */
export type CheckSummary =
  | { readonly check: string; readonly verdict: 'damaged'; readonly problem: string }
  | (Pick<CheckResult, 'check' | 'created' | 'verdict' | 'config' | 'seed'> & {
      readonly scenarios: readonly Pick<ScenarioResult, 'name' | 'verdict' | 'games'>[];
    });

const verdict = z.enum(['pass', 'fail', 'inconclusive']);

/** Enough of the shape to tell a damaged file from a sound one. */
const outline = z.object({
  format: z.literal(CHECK_FORMAT),
  created: z.string(),
  verdict,
  scenarios: z.array(z.object({ name: z.string(), verdict, findings: z.array(z.object({ verdict })) })),
});

/** Newest first. */
export function listChecks(dataFolder: string): CheckSummary[] {
  return checkIds(dataFolder).map((check): CheckSummary => {
    try {
      const { created, verdict, config, seed, scenarios } = open(dataFolder, check);
      const briefly = scenarios.map(({ name, verdict, games }) => ({ name, verdict, games }));
      return { check, created, verdict, config, seed, scenarios: briefly };
    } catch (error) {
      return { check, verdict: 'damaged', problem: messageOf(error) };
    }
  });
}

/** Default: the latest. */
export function readCheck(dataFolder: string, id?: string): CheckResult {
  const ids = checkIds(dataFolder);
  if (ids.length === 0) throw new InputError(`there are no checks in ${dataFolder}; make one with "sim check"`);
  if (id !== undefined && !ids.includes(id)) throw new InputError(unknown('check', id, ids));
  return open(dataFolder, id ?? ids[0]);
}

function open(dataFolder: string, id: string): CheckResult {
  const stored = orFailure(RunError, `check ${id} is damaged`, () => readCheckFile(dataFolder, id));
  if (!outline.safeParse(stored).success) throw new RunError(`check ${id} is damaged, or from a newer balancelab`);
  return stored as CheckResult;
}
