// What goes on within games: actions that go unused, and leads that are never lost.
import { meanOf, zFor } from '../../stats/intervals.js';
import { sumOf } from '../../stats/linear.js';
import { NEARLY_ALWAYS } from '../findings/decided.js';
import { RARE_SHARE } from '../findings/rare-actions.js';
import { NOTABLE } from '../findings/runaway.js';
import { capitalised, counted, firstFew, listed, percent, percentWithRange } from '../format.js';
import { afterTicks } from '../series/sample.js';
import type { Step } from './concern.js';
import { type Case, figureOf, type Look, RISK } from './look.js';
import { EDIT_RULES, rateText, SEE_SERIES, tryFix } from './steps.js';

/** Ours: a game should still be open at this share of its length. */
const OPEN_UNTIL = 0.5;
/** Ours: an unused action spoils no game, but is part of the design gone to waste. */
const UNUSED_WEIGHT = 0.15;
/** Ours: a game that is all but settled is still played, and is not always lost. */
const LEAD_WEIGHT = 0.5;
/** Ours: a fix aims for comebacks in this many more of the games. */
const MORE_COMEBACKS = 0.05;
const ACTIONS_DRAWN = 8;

export const unusedActions: Look = ({ tally, findings }) => {
  const { seatMeasures, noun, fixedSeats } = tally.plan.description;
  // An opponent's actions are its own affair, and no target can name them.
  const unused = findings.rareActions.actions.filter(({ significant, side }) => significant && side !== 'against');
  if (unused.length === 0) return undefined;
  const isUnused = (label: string): boolean => unused.some(({ action }) => action === label);
  const actions = seatMeasures
    .filter(({ kind }) => kind === 'action')
    .map(({ name, label }) => {
      const { mean, low, high } = meanOf(tally.sideMoments(name, false));
      const value = mean ?? 0;
      return {
        key: name,
        name: label,
        value,
        low: Math.max(0, low ?? value),
        high: high ?? value,
        marked: isUnused(label),
      };
    })
    .filter(({ value, marked }) => marked || value > 0 || !fixedSeats)
    .sort((a, b) => b.value - a.value);

  const names = listed(
    firstFew(
      unused.map(({ action }) => `“${action}”`),
      2,
    ),
  );
  const [never, one] = [unused.every(({ mean }) => mean === 0), unused.length === 1];
  const { action, mean, low, high, share } = unused[unused.length - 1];
  const total = sumOf(actions.map(({ value }) => value));
  // Opponents who were given are not counted, and may well choose it.
  const opposed = !fixedSeats && tally.placesOf(true).length > 0;
  const usage = never
    ? `${opposed ? 'None of the entrants' : 'Nobody'} chose ${one ? 'it' : 'any of them'} in ${counted(tally.games, noun)}.`
    : `${one ? 'It makes' : `The most used of them, “${action}”, makes`} up ` +
      `${percentWithRange(share, { low: low / total, high: high / total })} of a side's choices.`;
  const least = Number((2 * RARE_SHARE * total).toPrecision(2));
  const leftOut = Math.max(0, actions.length - ACTIONS_DRAWN);
  return {
    kind: 'actions',
    headline: `${names} ${one ? 'is' : 'are'} ${never ? 'never' : 'hardly ever'} chosen${opposed ? ' by the entrants' : ''}`,
    sentences: [usage, 'An action may be weak, seldom on offer, or beyond these strategies.'],
    note: `Our threshold is ${percent(RARE_SHARE, 0)} of a side's counted choices.`,
    figure: { value: mean, low, high },
    harm: (UNUSED_WEIGHT * unused.length) / actions.length,
    chart: {
      of: 'Action',
      measure: `Times chosen, per side per ${noun[0]}`,
      unit: 'number',
      even: null,
      bars: actions.toSpliced(ACTIONS_DRAWN / 2, leftOut).map(({ key: _key, ...bar }) => bar),
      leftOut,
    },
    steps: [
      tryFix(
        `${one ? 'it' : 'each'} chosen at least ${least} times per side per ${noun[0]}`,
        ...actions.filter(({ marked }) => marked).map(({ key }) => `measure: ${key}, min: ${least}`),
      ),
    ],
  };
};

/** No target speaks of the lead, but one can ask for comebacks where the game says what they are. */
function reopening({ tally, findings: { pacing } }: Case): Step[] {
  if (pacing.comebacks === null || pacing.comebacks.behind.count === 0) return [SEE_SERIES, EDIT_RULES];
  const least = rateText(Math.ceil(100 * (pacing.comebacks.won.count / tally.games + MORE_COMEBACKS)) / 100);
  const aim = `a comeback in at least ${least} of ${tally.plan.description.noun[1]}`;
  return [SEE_SERIES, tryFix(aim, `measure: comeback.won, min: ${least}`)];
}

export const decidedEarly: Look = (given) => {
  const [{ from, points }, { noun }] = [given.findings.decided, given.tally.plan.description];
  if (from === null || from.share > OPEN_UNTIL) return undefined;
  const stride = Math.ceil(points.length / 9);
  const drawn = points.filter((_, place) => (place - points.indexOf(from)) % stride === 0);
  return {
    kind: 'decided',
    headline: `${capitalised(noun[1])} are decided long before they end`,
    sentences: [
      `${capitalised(from.when)}, the leader already goes on to win ${percentWithRange(from.rate, from)} of the time.`,
      given.findings.runaway.verdict === 'runs away'
        ? 'A lead also tends to grow by itself.'
        : 'A leader may be ahead because it is the stronger.',
    ],
    note: `Our threshold is ${percent(NEARLY_ALWAYS, 0)}, by halfway.`,
    figure: figureOf(from),
    harm: LEAD_WEIGHT * (1 - from.share) * from.low,
    chart: {
      of: 'When',
      measure: 'The leader goes on to win',
      unit: 'share',
      even: null,
      bars: drawn.map((point) => ({ name: capitalised(point.when), ...figureOf(point), marked: point === from })),
      leftOut: 0,
    },
    steps: reopening(given),
    finding: 'decided',
    explains: ['runaway'],
  };
};

export const runawayLeader: Look = (given) => {
  const [{ verdict, growth }, { plan }] = [given.findings.runaway, given.tally];
  if (verdict !== 'runs away' || growth === null) return undefined;
  const { factor, low, high } = growth;
  if (factor - ((factor - low) * zFor(1 - RISK)) / zFor(0.95) <= 1 + NOTABLE) return undefined;
  const [figure, from, to] = [{ value: factor, low, high }, afterTicks(growth.from, plan), afterTicks(growth.to, plan)];
  const [grown, least, most] = [factor, low, high].map((each) => each.toFixed(2));
  return {
    kind: 'runaway',
    headline: 'Whoever gets ahead runs away',
    sentences: [
      `A lead ${from} is ${grown} times as large (${least} to ${most}) ${to}, where luck alone would leave it as it was.`,
    ],
    note: `Our threshold is ${1 + NOTABLE} times. Being the stronger side does not count.`,
    figure,
    harm: LEAD_WEIGHT * (1 - 1 / low),
    chart: {
      of: 'When',
      measure: 'What a lead of 1 becomes',
      unit: 'number',
      even: null,
      bars: [
        { name: capitalised(from), value: 1, low: 1, high: 1, marked: false },
        { name: capitalised(to), ...figure, marked: true },
      ],
      leftOut: 0,
    },
    steps: reopening(given),
  };
};
