// Edges that the gap between entrants does not show: of a strategy, in one matchup, and for a title.
import { sumOf } from '../../stats/linear.js';
import type { Choice } from '../findings/choices.js';
import { highest } from '../findings/evidence.js';
import { counted, listed, percent, percentWithRange } from '../format.js';
import { gamesBetween } from './entrants.js';
import {
  crowdingOf,
  evenScoreOf,
  figuresAtOnce,
  fromBest,
  hundredths,
  inPoints,
  type Look,
  leadOver,
  limitOnGap,
  pointsText,
  scoreChart,
  scoreIn,
} from './look.js';
import { aimFor, quoted, rateText, safeguards, seeGames, tryFix } from './steps.js';

/** Ours, for two seats: how far one strategy may lead the next. */
const WIDEST_STRATEGY_LEAD = 0.2;
/** Ours: the most that one entrant may score against another. */
const MOST_IN_A_MATCHUP = 0.75;
/** Ours, for two seats: how far one side's odds of a title may lead the next one's. */
const WIDEST_TITLE_LEAD = 0.2;
/** Ours: each of these touches only some games, or part of each, so it counts for half. */
const WEIGHT = 0.5;
const MATCHUPS_DRAWN = 6;

export const dominantStrategy: Look = ({ tally, field }) => {
  const order = fromBest(field.styles);
  if (order.length < 2) return undefined;
  const [[first, ...rest], crowding] = [figuresAtOnce(order), crowdingOf(tally)];
  const [lead, threshold] = [leadOver(first, rest), WIDEST_STRATEGY_LEAD / crowding];
  if (lead.low <= threshold)
    return limitOnGap('strategy', lead, threshold, (amount) => `a lead of ${amount} for one strategy`);

  const [best, next] = order;
  const [champion] = fromBest(best.choices);
  const twin = next.choices.find(({ entrant }) => entrant.build === champion.entrant.build) as Choice;
  const most = scoreIn(champion.record) - (lead.value - aimFor(lead.value, threshold)) / 2;
  return {
    kind: 'strategy',
    headline: `Playing “${best.label}” beats every other strategy`,
    sentences: [
      `With the same builds it scores ${percent(first.value)}, which is ${pointsText(lead)} more than “${next.label}”.`,
      'That is a fault if they are meant as equally good ways to play, and not if one is simply more skilful.',
    ],
    note: `Our threshold is a lead of ${inPoints(threshold)}.`,
    figure: lead,
    harm: WEIGHT * Math.min(1, lead.low * crowding),
    chart: scoreChart('Strategy', order, [best], tally.placesOf(true).length === 0 ? evenScoreOf(tally) : null),
    steps: [
      ...gamesBetween(tally, champion, twin),
      tryFix(
        `${champion.label} scoring at most ${rateText(most)}`,
        `entrant: ${quoted(champion.entrant.label)}, max: ${rateText(most)}`,
        ...safeguards(tally),
      ),
    ],
  };
};

export const unequalSkill: Look = ({ field: { setAside } }) => {
  if (setAside.length === 0) return undefined;
  const names = listed(setAside.map((strategy) => `“${strategy}”`));
  return {
    remark: `The scores of ${names} are not judged, since better play should win.`,
  };
};

/** As in rock-paper-scissors, entrants can be level over the field though the picks settle each game. */
export const lopsidedMatchup: Look = ({ tally, field, findings: { counters } }) => {
  if (tally.plan.seats !== 2 || counters.answers.length > 0) return undefined;
  const peers = new Map(field.peers.map((choice) => [choice.entrant.label, choice]));
  const lopsided = counters.best
    .flatMap(({ counter, entrant, score, low, high }) => {
      const [winner, loser] = [peers.get(counter), peers.get(entrant)];
      return winner && loser && low > MOST_IN_A_MATCHUP ? [{ winner, loser, value: score, low, high }] : [];
    })
    .sort((a, b) => b.value - a.value);
  if (lopsided.length === 0) return undefined;

  const [{ winner, loser, ...figure }, { length }] = [lopsided[0], lopsided];
  const aim = rateText(0.5 + aimFor(figure.value - 0.5, MOST_IN_A_MATCHUP - 0.5));
  const whose = field.whole ? ['every', 'every'] : [winner, loser].map(({ entrant }) => quoted(entrant.label));
  const others = `${counted(length - 1, ['other entrant has', 'other entrants have'])} a counter that is past our threshold too.`;
  return {
    kind: 'matchup',
    headline:
      length === 1
        ? `${loser.label} has little chance against ${winner.label}`
        : 'Some matchups are settled by the picks',
    sentences: [
      `Head to head, ${winner.label} scores ${percentWithRange(figure.value, figure)} against ${loser.label}.`,
      ...(length > 1 ? [others] : []),
    ],
    note: `Our threshold is ${hundredths(MOST_IN_A_MATCHUP)}%.`,
    figure,
    harm: (WEIGHT * sumOf(lopsided.map(({ low }) => 2 * low - 1))) / peers.size,
    chart: {
      of: 'Matchup',
      measure: 'Head-to-head score',
      unit: 'share',
      even: 0.5,
      bars: lopsided.slice(0, MATCHUPS_DRAWN).map(({ winner: one, loser: other, ...result }, place) => {
        return { name: `${one.label} v ${other.label}`, ...result, marked: place === 0 };
      }),
      leftOut: 0,
    },
    steps: [
      ...gamesBetween(tally, winner, loser),
      tryFix(
        `${field.whole ? 'no matchup' : 'this matchup not'} over ${aim}`,
        `entrant: ${whose[0]}, opponent: ${whose[1]}, max: ${aim}`,
        ...safeguards(tally),
      ),
    ],
  };
};

/** The title with the clearest favourite. It is no news if the favourite is one of those that are too strong anyway. */
export const titleFavourite: Look = ({ tally, field, narrowed }) => {
  const titles = narrowed ? [] : (tally.titles?.figures().titles ?? []);
  const races = titles.flatMap(({ name, sides }) => {
    const order = fromBest(
      field.peers.flatMap((choice) =>
        choice.places.map((place) => {
          const { count, of, entrant } = sides[place];
          const label = choice.places.length > 1 ? entrant : choice.label;
          return { label, entrant, choice, record: { count: of, sum: count, squares: count } };
        }),
      ),
    );
    if (order.length < 2) return [];
    const [first, ...rest] = figuresAtOnce(order, titles.length);
    return [{ name, order, lead: leadOver(first, rest) }];
  });
  if (races.length === 0) return undefined;
  const crowding = crowdingOf(tally);
  const [{ name, order, lead }, threshold] = [highest(races, (race) => race.lead.low), WIDEST_TITLE_LEAD / crowding];
  if (lead.low <= threshold) {
    const widest = highest(races, (race) => race.lead.high).lead;
    return limitOnGap('title', widest, threshold, (amount) => `a lead of ${amount} for a title's favourite`);
  }

  const [[best, next], [, many]] = [order, tally.plan.description.noun];
  const [odds, ranking] = [scoreIn(best.record), fromBest(field.peers)];
  const most = rateText(odds - (lead.value - aimFor(lead.value, threshold)) / 2);
  return {
    kind: 'title',
    headline: `${best.label} takes the title “${name}” too often`,
    sentences: [
      `It ends ${percent(odds)} of its ${many} with it, which is ${pointsText(lead)} more than ${next.label}.`,
    ],
    note: `Our threshold is a lead of ${inPoints(threshold)}.`,
    figure: lead,
    harm: WEIGHT * Math.min(1, lead.low * crowding),
    chart: { ...scoreChart('Entrant', order, [best], null), measure: 'Ends with the title' },
    steps: [
      seeGames(tally, { entrant: best.entrant, title: name }, `that ${best.label} ends with the title`),
      tryFix(`its odds at most ${most}`, `entrant: ${quoted(best.entrant)}, title: ${quoted(name)}, max: ${most}`),
    ],
    followsFrom: ranking.indexOf(best.choice) < ranking.length / 2 ? ['entrants', 'stat', 'trait'] : [],
  };
};
