// Targets on worth say where to look: an option that is worth too much is mended in its own row of the rules.
import { isCost } from '../../worth/tables.js';
import type { Evaluation, Evaluations } from './evaluations.js';
import type { KnobChange, Point, Space } from './space.js';
import { meetsTargets, missOf, noiseOf, type TargetSamples } from './target-samples.js';

/** The places of the knobs that are in a target's own row, any cost first. */
function knobsOf({ knobs }: Space, { rowKey }: TargetSamples[number]): number[] {
  const own = [...knobs.keys()].filter((knob) => rowKey !== undefined && knobs[knob].key.startsWith(`${rowKey}.`));
  return own.sort((a, b) => +isPrice(knobs[b].key) - +isPrice(knobs[a].key));
}

const isPrice = (key: string): boolean => isCost(key.slice(key.lastIndexOf('.') + 1));

export const canReprice = (space: Space, samples: TargetSamples): boolean =>
  samples.some((target) => knobsOf(space, target).length > 0);

/** Leaves out the moves of rows whose worths are well, unless some target is missed that is no row's own. */
export function pertinentMoves(space: Space, { point, samples }: Evaluation): KnobChange[] {
  const [missed, met] = [true, false].map((wanted) => samples.filter((target) => missOf([target]) > 0 === wanted));
  const moves = space.movesFrom(point);
  if (missed.some((target) => knobsOf(space, target).length === 0)) return moves;
  const [ailing, sound] = [missed, met].map((targets) => new Set(targets.flatMap((target) => knobsOf(space, target))));
  return moves.filter(({ knob }) => ailing.has(knob) || !sound.has(knob) || point[knob] !== space.home[knob]);
}

/**
 * Steps every row that clearly misses its target, all at once, and plays again. It yields each point that it stands on,
 * and ends when the targets are met or no row can go further.
 */
export async function* reprice(space: Space, evaluations: Evaluations): AsyncGenerator<Evaluation> {
  // Which way each knob goes to lower a worth. It is a guess, until a step shows otherwise.
  const lowering = space.knobs.map(({ key }): number => (isPrice(key) ? 1 : -1));
  const turned = new Set<number>();
  const visited = new Set([String(space.home)]);
  let [here] = await evaluations.at(1, [space.home]);
  while (meetsTargets(here.samples) !== true) {
    const { point, level, samples } = here;
    const missed = [...samples.keys()].filter((place) => meetsTargets([samples[place]]) === false);
    if (missed.length === 0) {
      [here] = await evaluations.at(level + 1, [point]);
      continue;
    }
    const steps = missed.flatMap((place) => {
      const { sample, min, max } = samples[place];
      const way = max - sample.mean < sample.mean - min ? 1 : -1;
      const moves = knobsOf(space, samples[place]).map((knob) => ({
        place,
        way,
        knob,
        to: point[knob] + way * lowering[knob],
      }));
      return moves.filter(({ knob, to }) => typeof space.knobs[knob].values[to] === 'number').slice(0, 1);
    });
    const next: Point = steps.reduce((moved, { knob, to }) => moved.with(knob, to), point);
    if (visited.has(String(next))) return;
    visited.add(String(next));
    // A clear miss needs few games to be seen again.
    const [after] = await evaluations.at(Math.min(level, 2), [next]);
    if (after === undefined) return;
    const backwards = steps.filter(({ place, way, knob }) => {
      const [was, now] = [samples[place], after.samples[place]];
      return !turned.has(knob) && way * (now.sample.mean - was.sample.mean) > noiseOf([now]) * now.margin;
    });
    for (const { knob } of backwards) {
      lowering[knob] *= -1;
      turned.add(knob);
    }
    if (backwards.length > 0) continue;
    here = after;
    yield here;
  }
}
