import type { VNode } from 'preact';
import type { Study } from '../../../../sim/studies/study.js';
import { type Curve, curveTitle, isEntrant, isSeen, notesOn } from '../../../../sim/studies/sweep/curves.js';
import type { Sweep } from '../../../../sim/studies/sweep/sweep.js';
import { Chart } from '../../charts/drawing.js';
import { MOST_SERIES } from '../../charts/style.js';
import { changed, navigate } from '../../location.js';
import { Chips, LinesField, linesOf, Select } from '../../parts/fields.js';
import { filled, PrecisionField, studyPage, withPicked } from './page.js';
import { CellMap, Curves, pointsOf } from './sweep-charts.js';

/** With none picked, those whose scores move most. */
const USUAL_PICKS = 4;

export const SWEEP_PAGE = studyPage<{ vary: string; pay: string; precision: string }, Sweep>({
  kind: 'sweep',
  title: 'Sweep',
  question: 'What does this number do?',
  about: 'Plays every value of one or two rules keys, stats or strategy parameters, and draws the results.',
  games: { label: 'Games a cell' },
  blank: { vary: '', pay: '', precision: '' },
  Fields: ({ form, mode, update }) => (
    <>
      <LinesField
        label="Vary"
        example="key=1..5"
        hint="One or two lines: a rules key, a stat or strategy.parameter, over 1..5, 0..60:10 or a,b,c."
        value={form.vary}
        onChange={(vary) => update({ vary })}
      />
      <div class="pair">
        <Select
          label="A stat is paid for with"
          value={form.pay}
          choices={[
            ['', 'Nothing'],
            ...withPicked(
              mode.stats.map(({ key }) => key),
              form.pay,
            ),
          ]}
          onChange={(pay) => update({ pay })}
        />
        <PrecisionField form={form} update={update} />
      </div>
    </>
  ),
  optionsOf: ({ vary, pay, precision }) => ({ vary: linesOf(vary), pay: linesOf(pay), precision: filled(precision) }),
  Figures: ({ study, query }) => {
    const choices = study.curves.filter((each) => each.name === study.show || isSeen(study.cells, each));
    const named = (name: string | null): Curve | undefined => choices.find((each) => each.name === name);
    const curve = named(query.get('show')) ?? (named(study.show) as Curve);
    return (
      <>
        <div class="controls">
          <Select
            label="Show"
            value={curve.name}
            choices={choices.map(({ name, label }) => [name, label])}
            onChange={(show) => navigate(changed({ show }), { replace: true })}
          />
        </div>
        <div class="grid">
          <Chart
            name="sweep"
            topic={study.axes.length === 1 ? 'Curve' : 'Heatmap'}
            finding={`${curveTitle(curve)}, by ${study.axes.map(({ key }) => key).join(' and ')}`}
            note={notesOn(study, curve, study.noun).join(' ')}
            records={recordsOf(study, [curve])}
          >
            {study.axes.length === 1 ? (
              <Curves sweep={study} curves={[curve]} />
            ) : (
              <CellMap sweep={study} curve={curve} />
            )}
          </Chart>
          <Scores study={study} picked={query.getAll('entrant')} />
        </div>
      </>
    );
  },
});

function recordsOf(sweep: Sweep, curves: readonly Curve[]): object[] {
  return curves.flatMap((curve) =>
    pointsOf(sweep, curve).map(({ values, value, low, high }) => ({
      figure: curve.label,
      ...Object.fromEntries(sweep.axes.map(({ key }, place) => [`at ${key}`, values[place]])),
      value,
      low,
      high,
    })),
  );
}

function Scores({ study, picked }: { study: Study<Sweep>; picked: readonly string[] }): VNode | null {
  const entrants = study.curves.filter((curve) => isEntrant(curve) && isSeen(study.cells, curve));
  if (study.axes.length > 1 || entrants.length < 2) return null;
  const reach = (curve: Curve): number => {
    const values = pointsOf(study, curve).map(({ value }) => value);
    return Math.max(...values) - Math.min(...values);
  };
  const chosen = picked.flatMap((label) => entrants.filter((curve) => curve.label === label));
  const shown = chosen.length > 0 ? chosen : entrants.toSorted((a, b) => reach(b) - reach(a)).slice(0, USUAL_PICKS);
  return (
    <Chart
      name="sweep-scores"
      topic="Scores"
      finding={chosen.length > 0 || shown.length === entrants.length ? "Entrants' scores" : 'The scores that move most'}
      note="Bands are 95% intervals. The table has every entrant."
      records={recordsOf(study, entrants)}
    >
      <Curves sweep={study} curves={shown} />
      <Chips
        label="Entrants"
        choices={entrants.map(({ label }) => label)}
        value={shown.map(({ label }) => label)}
        most={MOST_SERIES}
        onChange={(entrant) => navigate(changed({ entrant }), { replace: true })}
      />
    </Chart>
  );
}
