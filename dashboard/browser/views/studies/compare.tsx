import type { VNode } from 'preact';
import { WORTH } from '../../../../sim/reports/changes/series.js';
import { seen, worthTexts } from '../../../../sim/reports/changes/wording.js';
import { capitalised, counted } from '../../../../sim/reports/format.js';
import { type Comparison, gapText, gapVerdict, SIDES } from '../../../../sim/studies/compare/result.js';
import type { Study } from '../../../../sim/studies/study.js';
import { Bars, shareBar } from '../../charts/bars.js';
import { Chart } from '../../charts/drawing.js';
import { COLOUR, pointsTick } from '../../charts/style.js';
import { replaceParam } from '../../location.js';
import { Select } from '../../parts/fields.js';
import { bothEnds, leftOut } from '../balance/field.js';
import { ChangeTable, OtherChanges, RuleDifferences, ScoreChanges } from '../compare/changes.js';
import type { FiguresProps } from './page.js';

export function CompareFigures({ study, query }: FiguresProps<Comparison>): VNode {
  return (
    <div class="grid">
      <div class="stack">
        <WorthChanges {...study} />
        <ScoreChanges {...study} />
        <Unmatched {...study} side="before" />
        <Unmatched {...study} side="after" />
        {!study.alike && <EntrantMeasures entrants={study.entrants} picked={query.get('entrant')} />}
      </div>
      <div class="stack">
        <RuleDifferences {...study} />
        <GapChart {...study} />
        <OtherChanges {...study} />
      </div>
    </div>
  );
}

function WorthChanges({ worths = [] }: Comparison): VNode | null {
  if (worths.length === 0) return null;
  const records = worths.toSorted((a, b) => b.change - a.change);
  const bars = bothEnds(records).map((each) => {
    const { before, after, change, range } = worthTexts(each);
    return {
      ...each,
      label: each.name.slice(WORTH.length),
      value: each.change,
      text: `${before} → ${after} ${each.significant ? '●' : '○'}`,
      tip: `${each.label}: ${before} → ${after}\n${change} points (${range})`,
      colour: each.significant ? undefined : COLOUR.neutral,
    };
  });
  const finding = `${worths.filter(({ significant }) => significant).length} of ${worths.length} changed beyond noise`;
  return (
    <Chart
      name="worth-changes"
      topic="Worths"
      finding={finding}
      note={`● beyond noise; ○ within it.${leftOut(records)}`}
      records={records}
      columns={{
        name: { hidden: true },
        label: { heading: 'Figure' },
        before: { heading: 'Before, in points', unit: 'points' },
        after: { heading: 'After', unit: 'points' },
        change: { unit: 'points' },
      }}
    >
      <Bars bars={bars} axis="Change in worth, in points" reach={[-0.02, 0.02]} tick={pointsTick} />
    </Chart>
  );
}

function GapChart({ gap, noun }: Study<Comparison>): VNode | null {
  if (gap === null) return null;
  const records = SIDES.map((side) => ({ side, ...gap[side] }));
  const bars = records.map((each) => ({
    ...each,
    label: capitalised(each.side),
    value: each.gap,
    text: (100 * each.gap).toFixed(1),
    tip: `${each.best} over ${each.worst}\n${gapText(each)}`,
  }));
  const pairs = records.map(({ side, best, worst }) => `${capitalised(side)}: ${best} over ${worst}.`).join(' ');
  return (
    <Chart
      name="gap"
      topic="From best to worst"
      finding={gapVerdict(gap).slice(0, -1)}
      note={`${pairs} They were picked from the scores, then measured on ${counted(gap.games, noun)} more a side.`}
      records={records}
      columns={{ side: { heading: 'Rules' } }}
    >
      <Bars bars={bars} axis="Gap, in points" reach={[0.05]} tick={pointsTick} />
    </Chart>
  );
}

function Unmatched({ unmatched, side }: Comparison & { side: (typeof SIDES)[number] }): VNode | null {
  const ranked = unmatched.filter((each) => each.side === side).sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
  if (ranked.length === 0) return null;
  const finding = `${counted(ranked.length, ['entrant plays', 'entrants play'])} only ${side} the edit`;
  return (
    <Chart
      name={`only-${side}`}
      topic="Scores"
      finding={finding}
      note={leftOut(ranked)}
      records={ranked}
      columns={{ label: { heading: 'Entrant' }, side: { hidden: true } }}
    >
      <Bars bars={bothEnds(ranked).map((each) => shareBar(each.label, each.score, each))} axis="Score" />
    </Chart>
  );
}

function EntrantMeasures({ entrants, picked }: Pick<Comparison, 'entrants'> & { picked: string | null }): VNode | null {
  const mostMoved = entrants.toSorted((a, b) => Math.abs(b.change) - Math.abs(a.change))[0];
  const entrant = entrants.find(({ label }) => label === picked) ?? mostMoved;
  if (entrant === undefined || entrant.measures.length === 0) return null;
  const labels = entrants.map(({ label }) => label);
  return (
    <section class="card" data-chart="entrant-changes">
      <Select
        label="One entrant's measures"
        value={entrant.label}
        choices={labels}
        onChange={replaceParam('entrant')}
      />
      <ChangeTable means={seen(entrant.measures)} />
    </section>
  );
}
