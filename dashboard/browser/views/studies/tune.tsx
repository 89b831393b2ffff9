import type { VNode } from 'preact';
import { LinesField, linesOf } from '../../parts/lines-field.js';
import { type FieldsProps, studyPage } from './kind.js';
import { TuneFigures } from './tune-figures.js';

const blank = { vary: '', targets: '' };

function Fields({ form, update }: FieldsProps<typeof blank>): VNode {
  return (
    <>
      <LinesField
        label="Keys that may vary"
        example="KEY=1..5"
        hint="One a line, with 1..5, a,b,c or ±2. A * stands for any part of a key. The Rules page lists the keys."
        value={form.vary}
        onChange={(vary) => update({ vary })}
      />
      <LinesField
        label="Targets"
        example={'gap: entrants, max: 10%\nmeasure: draws, max: 5%'}
        hint="One a line, as in a balance check: entrant, opponent, seat, measure, title or gap, with min, max or both."
        value={form.targets}
        onChange={(targets) => update({ targets })}
      />
    </>
  );
}

export const TUNE_PAGE = studyPage({
  kind: 'tune',
  title: 'Tune',
  question: 'What is the least change that would meet my targets?',
  about: 'It searches the keys that you let vary, confirms what it finds on fresh games, and gives you a rules file.',
  games: { label: 'Most games', hint: '300 usual runs' },
  blank,
  Fields,
  optionsOf: ({ vary, targets }) => ({ vary: linesOf(vary), targets: linesOf(targets) }),
  Figures: TuneFigures,
});
