import type { VNode } from 'preact';
import { seen } from '../../../../sim/reports/changes/wording.js';
import { counted, percent, percentWithRange } from '../../../../sim/reports/format.js';
import { COMPARE_COMMAND } from '../../../../sim/studies/compare/command.js';
import { type Comparison, gapText, gapVerdict, SIDES } from '../../../../sim/studies/compare/result.js';
import type { Study } from '../../../../sim/studies/study.js';
import { Bars } from '../../charts/bars.js';
import { Chart } from '../../charts/drawing.js';
import { changed, navigate } from '../../location.js';
import { LinesField, Select } from '../../parts/fields.js';
import { sentenceCase } from '../../words.js';
import { bothEnds, leftOut } from '../balance/field.js';
import { ChangeTable, OtherChanges, pointsTick, RuleDifferences, ScoreChanges } from '../compare/changes.js';
import { OptionalSelect, PrecisionField, studyPage } from './page.js';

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
    </>
  ),
  Figures: ({ study, query }) => (
    <div class="grid">
      <div class="stack">
        <ScoreChanges {...study} />
        <Unmatched {...study} />
        {!study.alike && <EntrantMeasures entrants={study.entrants} picked={query.get('entrant')} />}
      </div>
      <div class="stack">
        <RuleDifferences {...study} />
        <GapChart {...study} />
        <OtherChanges {...study} />
      </div>
    </div>
  ),
});

function GapChart({ gap, noun }: Study<Comparison>): VNode | null {
  if (gap === null) return null;
  const records = SIDES.map((side) => ({ side, ...gap[side] }));
  const bars = records.map((each) => ({
    ...each,
    label: sentenceCase(each.side),
    value: each.gap,
    text: (100 * each.gap).toFixed(1),
    tip: `${each.best} over ${each.worst}\n${gapText(each)}`,
  }));
  const pairs = records.map(({ side, best, worst }) => `${sentenceCase(side)}: ${best} over ${worst}.`).join(' ');
  return (
    <Chart
      name="gap"
      topic="From best to worst"
      finding={gapVerdict(gap).slice(0, -1)}
      note={`${pairs} They were picked from the scores, then measured on ${counted(gap.games, noun)} more a side.`}
      records={records}
    >
      <Bars bars={bars} axis="Gap, in points" reach={[0.05]} tick={pointsTick} />
    </Chart>
  );
}

function Unmatched({ unmatched }: Comparison): VNode {
  const charts = SIDES.map((wanted) => {
    const ranked = unmatched.filter(({ side }) => side === wanted).sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
    const bars = bothEnds(ranked).map((each) => ({
      ...each,
      value: each.score,
      text: percent(each.score),
      tip: `${each.label}\n${percentWithRange(each.score, each)}`,
    }));
    const finding = `${counted(ranked.length, ['entrant plays', 'entrants play'])} only ${wanted} the edit`;
    return ranked.length === 0 ? null : (
      <Chart
        key={wanted}
        name={`only-${wanted}`}
        topic="Scores"
        finding={finding}
        note={leftOut(ranked)}
        records={ranked}
      >
        <Bars bars={bars} axis="Score" />
      </Chart>
    );
  });
  return <>{charts}</>;
}

function EntrantMeasures({ entrants, picked }: Pick<Comparison, 'entrants'> & { picked: string | null }): VNode | null {
  const mostMoved = entrants.toSorted((a, b) => Math.abs(b.change) - Math.abs(a.change))[0];
  const entrant = entrants.find(({ label }) => label === picked) ?? mostMoved;
  if (entrant === undefined || entrant.measures.length === 0) return null;
  return (
    <section class="card" data-chart="entrant-changes">
      <Select
        label="One entrant's measures"
        value={entrant.label}
        choices={entrants.map(({ label }) => label)}
        onChange={(label) => navigate(changed({ entrant: label }), { replace: true })}
      />
      <ChangeTable means={seen(entrant.measures)} />
    </section>
  );
}
