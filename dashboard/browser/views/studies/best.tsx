import type { VNode } from 'preact';
import { pick } from '../../../../sim/base/key-paths.js';
import { shellWord } from '../../../../sim/base/words.js';
import { BEST_COMMAND } from '../../../../sim/studies/best/command.js';
import {
  type BestResult,
  fieldInWords,
  type Retested,
  searchInWords,
  standingInWords,
} from '../../../../sim/studies/best/result.js';
import type { Study } from '../../../../sim/studies/study.js';
import { type Bar, Bars, scoreBar } from '../../charts/bars.js';
import { Chart } from '../../charts/drawing.js';
import { COLOUR } from '../../charts/style.js';
import { LinesField, TextField } from '../../parts/fields.js';
import { CommandLine } from '../checks.js';
import { type FieldsProps, studyPage } from './page.js';

function Fields({ mode, field }: FieldsProps<typeof BEST_COMMAND>): VNode {
  const [stat] = mode.stats;
  const { min, max } = mode.teamSize;
  return (
    <>
      <LinesField
        label="Only builds with"
        example={stat === undefined ? '' : `${stat.key}=${stat.min}..${stat.min + 1}`}
        hint="Optional. A stat and its range, or a trait and its values, one a line."
        {...field('only')}
      />
      <div class="pair">
        <TextField label="Winners" hint="5" {...field('top')} />
        {(min < max || field('teamSize').value !== '') && (
          <TextField label="Team size" hint={`${min} to ${max}`} {...field('teamSize')} />
        )}
      </div>
    </>
  );
}

function Figures({ study }: { study: Study<BestResult> }): VNode {
  const { builds, yardstick, noun, seats } = study;
  const barOf = (name: string, side: Retested, colour: string): Bar => {
    const standing = side.difference === null ? '' : `\nBeside pick 1: ${standingInWords(side)}`;
    return { ...scoreBar(side.label, side, noun, undefined, standing), label: `${name} ${side.label}`, colour };
  };
  const bars = [
    ...builds.map((side, place) => barOf(`${place + 1}.`, side, side.withinNoise ? COLOUR.above : COLOUR.muted)),
    barOf('Best entrant:', yardstick, COLOUR.neutral),
  ];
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
        note={`Blue bars are within noise of the first. ${searchInWords(study, noun)}`}
        records={[...builds, yardstick].map((side, place) => ({
          pick: place < builds.length ? place + 1 : null,
          ...pick(side, 'label', 'spec', 'games', 'score', 'low', 'high', 'withinNoise'),
        }))}
      >
        <Bars bars={bars} axis="Score" baseline={seats > 1 ? 1 / seats : 0} />
      </Chart>
      <section class="card stack">
        <span class="topic">To enter them</span>
        {builds.map(({ label, spec }, place) => (
          <CommandLine key={spec} purpose={`${place + 1}. ${label}`} command={`--entrant ${shellWord(spec)}`} />
        ))}
      </section>
    </>
  );
}

export const BEST_PAGE = studyPage({
  command: BEST_COMMAND,
  title: 'Best',
  question: 'What is the strongest build?',
  about:
    'It races legal builds or teams against the entrants, or their opponents, and retests the winners on fresh games.',
  games: { label: 'Games in all', hint: '20 usual runs' },
  Fields,
  Figures,
});
