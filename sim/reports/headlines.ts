// The sentence over each table or chart of a report. The terminal, the pages and the library all give these.

import { type GameDescription, ownCategories, ownFlags } from '../plan/description.js';
import { type Mean, type Rate, zFor } from '../stats/intervals.js';
import { sumOf } from '../stats/linear.js';
import type { Figures, Means, Standing } from './figures.js';
import {
  byScore,
  closeTo,
  lengthUnit,
  listed,
  meanWithRange,
  type Noun,
  percent,
  percentWithRange,
  withinNoiseOf,
} from './format.js';
import { asShown, valueName } from './shown-names.js';
import { leadFor, mainTitle, sidesOf } from './titles/wording.js';

/** Each is `null` where the run has no such figures. */
export interface Headlines {
  readonly length: string | null;
  /** By measure. */
  readonly categories: Readonly<Record<string, string>>;
  readonly scoreLines: string | null;
  readonly flags: string | null;
  /** By `strategy` or trait. */
  readonly groups: Readonly<Record<string, string>>;
  readonly actions: string | null;
  readonly againstActions: string | null;
  /** Of a campaign's main title. */
  readonly title: string | null;
}

type Described = Figures & { readonly description: GameDescription };
export type Labelled<T> = T & { readonly label: string };

const quoted = ({ label }: { label: string }): string => `“${label}”`;

export function headlinesOf(figures: Figures, description: GameDescription): Headlines {
  const [report, { noun }] = [{ ...figures, description }, description];
  const { count, rate } = figures.unfinished;
  const cutOff =
    count === 0 ? '' : ` That counts the ${percent(rate)} that were unfinished, as they stood when cut off.`;
  const withCutOff = (sentence: string | null): string | null => sentence && sentence + cutOff;
  const categories = ownCategories(description).flatMap(({ name }) => {
    const sentence = commonest(categoriesOf(report, name), noun);
    return sentence === null ? [] : [[name, withCutOff(sentence)]];
  });
  const groups = Object.keys(figures.groups).map((key) => [key, groupHeadline(groupsOf(figures, key))]);
  return {
    length: withCutOff(lengthHeadline(report)),
    categories: Object.fromEntries(categories),
    scoreLines: withCutOff(commonest(scoreLinesOf(figures), noun)),
    flags: flagHeadline(report),
    groups: Object.fromEntries(groups),
    actions: actionHeadline(report, false),
    againstActions: actionHeadline(report, true),
    title: titleHeadline(figures),
  };
}

function lengthHeadline({ length, measures, description }: Described): string | null {
  if (length === null) return null;
  const [{ measure, p5, median, p95 }, [, games]] = [length, description.noun];
  const unit = lengthUnit(description);
  const { mean, low, high } = measures[measure];
  if (low === high && mean === median) return `All ${games} last exactly ${median} ${unit}.`;
  const usual = p5 === p95 ? `exactly ${median} ${unit}` : `${p5} to ${p95} ${unit}`;
  const middle = p5 === p95 ? 'the mean is' : `the median is ${median}, and the mean`;
  return `At least nine ${games} in ten last ${usual}; ${middle} ${meanWithRange(measures[measure])}.`;
}

/** Those that came up, in the game's order. */
export function categoriesOf({ shares }: Figures, measure: string): Labelled<Rate>[] {
  return Object.entries(shares[measure]).flatMap(([label, rate]) => (rate.count === 0 ? [] : [{ label, ...rate }]));
}

export function scoreLinesOf({ scoreLines }: Figures): Labelled<Figures['scoreLines'][number]>[] {
  return scoreLines.map((each) => ({ label: each.line.join('–'), ...each }));
}

function commonest(rates: readonly Labelled<Rate>[], noun: Noun): string | null {
  if (rates.length === 0) return null;
  const order = rates.toSorted((a, b) => b.count - a.count);
  const doubt = withinNoiseOf(closeTo(order).map(quoted));
  return `The commonest is ${quoted(order[0])}, in ${percent(order[0].rate)} of ${noun[1]}${doubt}.`;
}

const resultsOf = ({ entrants }: Figures): number => sumOf(entrants.map(({ games }) => games));

/** What a side of the field scores, whatever its flags. */
export function usualScore(figures: Figures): number {
  return sumOf(figures.entrants.map(({ score, games }) => (score ?? 0) * games)) / resultsOf(figures);
}

/** Each flag that the field ever had, with its score then. `share` is how often it had it. */
export function flagsOf(report: Described): Labelled<Standing & { readonly share: number }>[] {
  return ownFlags(report.description)
    .map(({ name, label }) => ({ label, ...report.fieldFlags[name] }))
    .flatMap((flag) => (flag.games === 0 ? [] : [{ ...flag, share: flag.games / resultsOf(report) }]));
}

/** It names the flag that is surely farthest from the usual score, allowing for how many might have been. */
function flagHeadline(report: Described): string | null {
  const [flags, usual] = [flagsOf(report), usualScore(report)];
  if (flags.length === 0) return null;
  const side = report.against.length > 0 ? 'a side of the field' : 'a side';
  const stretch = zFor(1 - 0.05 / flags.length) / zFor(0.95);
  const surely = ({ score, low, high }: Standing): number => {
    const gap = (score as number) - usual;
    return Math.abs(gap) - stretch * (gap > 0 ? (score as number) - low : high - (score as number));
  };
  const [flag] = flags.toSorted((a, b) => surely(b) - surely(a));
  if (surely(flag) <= 1e-9) {
    const which = flags.length === 1 ? quoted(flag) : `any one of these ${flags.length} flags`;
    return `When ${which} is true, ${side} scores within noise of the usual ${percent(usual)}.`;
  }
  const score = percentWithRange(flag.score, flag);
  return `When ${quoted(flag)} is true, ${side} scores ${score}, against the usual ${percent(usual)}.`;
}

/** Those that played, from the best. */
export function groupsOf({ groups }: Figures, key: string): Labelled<Figures['groups'][string][string]>[] {
  const all = Object.entries(groups[key]).map(([value, standing]) => ({
    label: key === 'strategy' ? value : valueName(value),
    ...standing,
  }));
  return byScore(all.filter(({ games }) => games > 0));
}

function groupHeadline(groups: readonly Labelled<Standing>[]): string {
  if (groups.length < 2) return 'There are too few results to compare.';
  const [best, worst] = [groups[0], groups[groups.length - 1]];
  const doubt = withinNoiseOf(closeTo(groups).map(({ label }) => label));
  return `Scores run from ${percent(worst.score)} to ${percent(best.score)}, with ${best.label} highest${doubt}.`;
}

/**
 * How often the field, or its opponents, chose each action. Unlike sides have actions of their own, and a run does not
 * say whose is whose, so each lists only those that it chose.
 */
export function actionsOf(report: Described, against: boolean): Labelled<Mean>[] {
  const { seatMeasures, fixedSeats } = report.description;
  const means: Means = against ? report.againstMeasures : report.fieldMeasures;
  return seatMeasures
    .filter(({ name, kind }) => kind === 'action' && means[name] !== undefined && (!fixedSeats || means[name].mean))
    .map(({ name, label }) => ({ label, ...means[name] }));
}

function actionHeadline(report: Described, against: boolean): string | null {
  const actions = actionsOf(report, against).sort((a, b) => (b.mean ?? 0) - (a.mean ?? 0));
  if (!actions[0]?.mean) return null;
  const times = `${meanWithRange(actions[0])} times`.replace(/^1 times/, 'once');
  const most = `${quoted(actions[0])} is chosen most, ${times} per side`;
  const doubt = withinNoiseOf(closeTo(actions).map(quoted));
  const never = listed(actions.filter(({ mean }) => mean === 0).map(quoted), 'or');
  const who = against ? 'no opponent' : report.against.length > 0 ? 'nobody in the field' : 'nobody';
  return `${most} per ${report.description.noun[0]}${doubt}${never && `; ${who} chose ${never}`}.`;
}

function titleHeadline(figures: Figures): string | null {
  if (figures.titles === null || figures.titles.campaigns === 0) return null;
  const title = mainTitle(asShown(figures));
  return `${leadFor(sidesOf(title), `the title “${title.name}”`)}.`;
}
