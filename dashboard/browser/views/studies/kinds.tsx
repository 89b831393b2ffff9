import { COMPARE_COMMAND } from '../../../../sim/studies/compare/command.js';
import type { Comparison } from '../../../../sim/studies/compare/result.js';
import { ROBUST_COMMAND, USUAL_MIXES } from '../../../../sim/studies/robust/command.js';
import type { Robustness } from '../../../../sim/studies/robust/result.js';
import { SWEEP_COMMAND } from '../../../../sim/studies/sweep/command.js';
import type { Sweep } from '../../../../sim/studies/sweep/result.js';
import { WORTH_COMMAND } from '../../../../sim/studies/worth/command.js';
import { DEFINITION, type Worths } from '../../../../sim/studies/worth/result.js';
import { LinesField, TextField } from '../../parts/fields.js';
import { CompareFigures } from './compare.js';
import { OptionalSelect, PrecisionField, studyPage } from './page.js';
import { RobustFigures } from './robust.js';
import { SweepFigures } from './sweep.js';
import { WorthFigures } from './worth.js';

export const COMPARE_PAGE = studyPage<typeof COMPARE_COMMAND, Comparison>({
  command: COMPARE_COMMAND,
  title: 'Compare',
  question: 'Did my edit help?',
  about: 'Plays the same games before and after a change to the rules, and tests what moved.',
  games: { label: 'Games a side' },
  Fields: ({ game, field }) => (
    <>
      <LinesField
        label="The edit"
        example="key=value"
        hint="One a line. The Rules view lists the keys."
        {...field('toSet')}
      />
      <div class="pair">
        <OptionalSelect label="Or a variant" none="None" choices={game.variants} {...field('toRules')} />
        <PrecisionField {...field('precision')} />
      </div>
      <LinesField
        label="Options whose worth to compare"
        example="every"
        hint="One a line, or none. A Worth study lists them."
        {...field('worth')}
      />
    </>
  ),
  Figures: CompareFigures,
});

export const ROBUST_PAGE = studyPage<typeof ROBUST_COMMAND, Robustness>({
  command: ROBUST_COMMAND,
  title: 'Robust',
  question: 'Which findings survive other readings?',
  about: "Flips each ruling and moves each value that is marked as ours, never the author's, and asks again who wins.",
  games: { label: 'Most games a reading' },
  Fields: ({ field }) => (
    <TextField label="Readings that move several values at once" hint={String(USUAL_MIXES)} {...field('mixes')} />
  ),
  Figures: RobustFigures,
});

export const SWEEP_PAGE = studyPage<typeof SWEEP_COMMAND, Sweep>({
  command: SWEEP_COMMAND,
  title: 'Sweep',
  question: 'What does this number do?',
  about: 'Plays every value of one or two rules keys, stats or strategy parameters, and draws the results.',
  games: { label: 'Games a cell' },
  Fields: ({ mode, field }) => (
    <>
      <LinesField
        label="Vary"
        example="key=1..5"
        hint="One or two lines: a rules key, seats, a stat or strategy.parameter, over 1..5, 0..60:10 or a,b,c."
        {...field('vary')}
      />
      <div class="pair">
        <OptionalSelect
          label="A stat is paid for with"
          none="Nothing"
          choices={mode.stats.map(({ key }) => key)}
          {...field('pay')}
        />
        <PrecisionField {...field('precision')} />
      </div>
    </>
  ),
  Figures: SweepFigures,
});

export const WORTH_PAGE = studyPage<typeof WORTH_COMMAND, Worths>({
  command: WORTH_COMMAND,
  title: 'Worth',
  question: 'What is each move and card worth?',
  about: DEFINITION,
  games: { label: 'Games', hint: 'enough for ±0.9 points' },
  Fields: ({ field }) => <PrecisionField {...field('precision')} />,
  Figures: WorthFigures,
});
