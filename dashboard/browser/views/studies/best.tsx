import type { VNode } from 'preact';
import { pick } from '../../../../sim/base/key-paths.js';
import {
  type BestResult,
  fieldInWords,
  type Retested,
  searchInWords,
  standingInWords,
} from '../../../../sim/studies/best/result.js';
import { type Bar, Bars, scoreBar } from '../../charts/bars.js';
import { Chart } from '../../charts/drawing.js';
import { COLOUR } from '../../charts/style.js';
import { href } from '../../location.js';
import type { FiguresProps } from './page.js';

export function BestFigures({ study, query }: FiguresProps<BestResult>): VNode {
  const { builds, yardstick, noun, seats } = study;
  const barOf = (name: string, side: Retested, colour: string): Bar => {
    const standing = side.difference === null ? '' : `\nBeside pick 1: ${standingInWords(side)}`;
    return { ...scoreBar(side.label, side, noun, undefined, standing), label: `${name} ${side.label}`, colour };
  };
  const bars = [
    ...builds.map((side, place) => barOf(`${place + 1}.`, side, side.withinNoise ? COLOUR.above : COLOUR.muted)),
    barOf('Best entrant:', yardstick, COLOUR.neutral),
  ];
  const mirror = study.against.includes(yardstick.label)
    ? ' The best entrant meets itself here too, so a run would score it otherwise.'
    : '';
  const finding =
    yardstick.difference === null
      ? `The best entrant, ${yardstick.label}, is also the first pick`
      : `Beside the first pick, the best entrant is ${standingInWords(yardstick)}`;
  return (
    <>
      <Chart
        name="best"
        topic={`Scores ${fieldInWords(study)}`}
        finding={finding}
        note={`Blue bars are within noise of the first. ${searchInWords(study, noun)}${mirror}`}
        records={[...builds, yardstick].map((side, place) => ({
          pick: place < builds.length ? place + 1 : null,
          ...pick(side, 'label', 'spec', 'games', 'score', 'low', 'high', 'withinNoise'),
        }))}
      >
        <Bars bars={bars} axis="Score" baseline={seats > 1 ? 1 / seats : 0} />
      </Chart>
      <div class="controls centred">
        <a class="button primary" href={href('/', { study: study.study, run: query.get('run') })}>
          Play these picks
        </a>
        <span class="hint">They open as the entrants of a new run, where you can see and edit each.</span>
      </div>
    </>
  );
}
