import { join } from 'node:path';
import { holdInThread } from '../../sim/plugins/load.js';
import { withResults } from '../../sim/reports/report.js';
import { Tally } from '../../sim/reports/tally.js';
import { playBatch } from '../../workers/play-batch.js';
import { compiled } from '../support/play.js';

/** The file of a game whose first lines give its planted answers. */
export const planted = (name) => join(import.meta.dirname, 'games', `${name}.ts`);

/** Gives a function for the results of any number of independent runs of a planted game, or of a game as an object. */
export async function runsOf(game, request) {
  const ready = await compiled({ ...request, game: typeof game === 'string' ? planted(game) : holdInThread(game) });
  const { games } = ready.plan;
  return (run = 0) => {
    const tally = new Tally(ready.plan);
    tally.add(playBatch(ready, run * games, games));
    return withResults({}, tally);
  };
}

/** All that a report says. With `folded` false, all but the findings that found nothing. */
export function sentencesOf({ verdict, headlines, bySeat, repeats, findings, attention }, { folded = true } = {}) {
  const { categories, groups, ...others } = headlines;
  const heads = [verdict, categories, groups, others].flatMap(Object.values).filter(Boolean);
  const seating = [...(bySeat?.sentences ?? []), repeats ?? []].flat();
  const leading = [attention, ...attention.concerns].flatMap(({ headline, sentences }) => [headline, ...sentences]);
  const topics = folded ? Object.keys(findings).filter((key) => key !== 'identical') : attention.found;
  return [...leading, ...heads, ...seating, ...topics.flatMap((topic) => findings[topic].sentences)];
}

/** A figure of a sentence, in % or points, that is within a margin of the planted one. */
export const about = (figure, margin = 2) => ({ figure, margin });

/** Matches a whole sentence. An `about` stands for a number, and `…` for any text. */
export function saying(texts, ...figures) {
  const literal = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replaceAll('…', '.*');
  const pattern = new RegExp(`^${texts.map(literal).join('([\\d.,]+)')}$`);
  const asymmetricMatch = (sentence) => {
    const [whole, ...found] = pattern.exec(sentence) ?? [];
    const near = ({ figure, margin }, at) => Math.abs(Number(found[at].replaceAll(',', '')) - figure) <= margin;
    return whole !== undefined && figures.every(near);
  };
  const toAsymmetricMatcher = () => String.raw(texts, ...figures.map(({ figure, margin }) => `${figure}±${margin}`));
  return { $$typeof: Symbol.for('jest.asymmetricMatcher'), asymmetricMatch, toAsymmetricMatcher };
}
