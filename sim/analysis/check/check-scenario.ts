import { GameFailure } from '../../../workers/play-batch.js';
import type { Pool } from '../../../workers/pool.js';
import { Inquiry } from '../../stats/inquiry.js';
import { driftQuestion } from '../../stats/questions.js';
import type { BaselineEntry } from '../../store/baseline.js';
import { compareWith } from './comparison.js';
import { type Assertion, findingOf } from './finding.js';
import { Finishing } from './finishing.js';
import { type PlayOptions, playLooks } from './play.js';
import { type ScenarioResult, worstOf } from './result.js';
import type { Scenario } from './suite.js';

export type Outcome = Omit<ScenarioResult, 'reproduce' | 'settle' | 'accept'>;

/** Plays one scenario until its assertions are settled, or more games are not called for. */
export async function checkScenario(
  scenario: Scenario,
  entry: BaselineEntry | undefined,
  seed: number,
  pool: Pool,
  options: PlayOptions,
): Promise<Outcome> {
  const started = performance.now();
  const { name, plan, cycle, z } = scenario;
  const { comparable, problems, ruleChanges, entrantChanges } = compareWith(entry, scenario);
  const assertions: Assertion[] = [
    ...comparable.map(({ quantity, before, tolerance }) => ({ quantity, ...driftQuestion(before, tolerance) })),
    ...scenario.targets,
  ];
  // With the baseline's own seed, a check begins where the baseline ended, so that the two share no dice.
  const first = entry?.seed === seed ? Math.ceil(entry.games / cycle) * cycle : 0;
  const looks = assertions.length === 0 ? [] : scenario.looks;

  const inquiry = new Inquiry(assertions, z);
  const finishing = new Finishing(plan, scenario.targets, z);
  let games = 0;
  let crash: string[] = [];
  try {
    for await (const tally of playLooks(scenario, { seed, first, looks }, pool, options)) {
      games = tally.games;
      inquiry.look(assertions.map(({ quantity }) => quantity.read(tally)));
      finishing.look(tally);
      const isDone = (each: Inquiry): boolean => (scenario.games === undefined ? each.exhausted : each.settled);
      if (isDone(inquiry) && isDone(finishing.inquiry)) break;
    }
  } catch (error) {
    if (!(error instanceof GameFailure)) throw error;
    crash = [`Game ${error.game} could not be played: ${error.reason}`];
  }

  const findings = [
    ...inquiry.answers.map((answer, place) => findingOf(assertions[place], answer, games, z)),
    ...finishing.findings(games),
  ];
  const unanswered = crash.length > 0 ? 'fail' : problems.length > 0 ? 'inconclusive' : 'pass';
  const { title, noun, caveat = null } = plan.description;
  return {
    name,
    game: plan.game,
    mode: plan.mode,
    title,
    noun,
    caveat,
    verdict: worstOf([unanswered, ...findings.map(({ verdict }) => verdict)]),
    games,
    baselineGames: entry?.games ?? null,
    seconds: (performance.now() - started) / 1000,
    findings,
    problems: [...crash, ...problems],
    ruleChanges,
    entrantChanges,
  };
}
