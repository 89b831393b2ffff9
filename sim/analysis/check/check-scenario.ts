import { GameFailure } from '../../../workers/play-batch.js';
import type { Pool } from '../../../workers/pool.js';
import { Inquiry } from '../../stats/inquiry.js';
import { type Answer, driftQuestion, gamesToSettle, type Question } from '../../stats/questions.js';
import type { BaselineEntry } from '../../store/baseline.js';
import { compareWith } from './comparison.js';
import { type PlayOptions, playLooks } from './play.js';
import type { Quantity } from './quantities.js';
import { type Finding, type ScenarioResult, worstOf } from './result.js';
import type { Scenario } from './suite.js';

export type Outcome = Omit<ScenarioResult, 'reproduce' | 'settle' | 'accept'>;

type Assertion = Question & { readonly quantity: Quantity };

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
  let games = 0;
  let crash: string[] = [];
  try {
    for await (const tally of playLooks(scenario, { seed, first, looks }, pool, options)) {
      games = tally.games;
      inquiry.look(assertions.map(({ quantity }) => quantity.read(tally)));
      if (scenario.games === undefined ? inquiry.exhausted : inquiry.settled) break;
    }
  } catch (error) {
    if (!(error instanceof GameFailure)) throw error;
    crash = [`Game ${error.game} could not be played: ${error.reason}`];
  }

  const findings = inquiry.answers.map((answer, place) => findingOf(assertions[place], answer, games, z));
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

export function findingOf(assertion: Assertion, answer: Answer, games: number, z: number): Finding {
  const { quantity, baseline } = assertion;
  const { verdict, sample } = answer;
  const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);
  return {
    kind: baseline === undefined ? 'target' : 'drift',
    figure: quantity.name,
    entrant: quantity.entrant?.label ?? null,
    build: quantity.entrant?.build ?? null,
    unit: quantity.unit,
    verdict,
    value: sample.mean,
    count: sample.count,
    before: baseline?.mean ?? null,
    change: baseline === undefined ? null : sample.mean - baseline.mean,
    low: finite(answer.low),
    high: finite(answer.high),
    min: finite(assertion.min),
    max: finite(assertion.max),
    gamesToSettle: verdict === 'inconclusive' ? gamesToSettle(assertion, answer, games, z) : null,
  };
}
