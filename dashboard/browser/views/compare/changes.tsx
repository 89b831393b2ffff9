import type { ComponentChildren, VNode } from 'preact';
import { pick } from '../../../../sim/base/key-paths.js';
import type { RuleChange } from '../../../../sim/plan/plan.js';
import type { Change, Changes } from '../../../../sim/reports/changes/changes.js';
import { type ChangeTexts, meanTexts, seen, shareTexts } from '../../../../sim/reports/changes/wording.js';
import { capitalised, counted, type Noun } from '../../../../sim/reports/format.js';
import { type Data, useData } from '../../api.js';
import { Bars } from '../../charts/bars.js';
import { Chart } from '../../charts/drawing.js';
import { COLOUR, pointsTick } from '../../charts/style.js';
import { href } from '../../location.js';
import { Headline, Loaded } from '../../parts/notice.js';
import { DownloadsOf, gridOf, Table, TableCard } from '../../parts/table.js';
import { changeCells } from '../../words.js';
import { bothEnds, leftOut } from '../balance/field.js';

const judgement = ({ significant }: Change): string => (significant ? 'beyond noise' : 'within noise');

const inOrder = (each: Change): Change =>
  pick(each, 'label', 'before', 'after', 'change', 'low', 'high', 'p', 'significant');

/** Players who are all alike score alike, whatever the rules, so their seats stand in for them. */
export function ScoreChanges(props: Changes & { noun: Noun }): VNode | null {
  const { alike, entrants, seats, paired, noun } = props;
  const changes: Change[] = alike
    ? seats.map(inOrder)
    : entrants.map((each) => ({ ...inOrder(each), games: each.games })).sort((a, b) => b.change - a.change);
  if (changes.length === 0) return null;
  const bars = bothEnds(changes).map((each) => {
    const { before, after, change, range } = shareTexts(each);
    return {
      ...each,
      value: each.change,
      text: `${before} → ${after} ${each.significant ? '●' : '○'}`,
      tip: `${each.label}: ${before} → ${after}\n${change} points (${range}), ${judgement(each)}`,
      colour: each.significant ? undefined : COLOUR.neutral,
    };
  });
  const count = (direction: number): number =>
    changes.filter(({ significant, change }) => significant && change * direction > 0).length;
  const test = paired
    ? `Both sides had the same dice, so figures are compared ${noun[0]} by ${noun[0]}.`
    : 'The two sides are compared as independent samples.';
  return (
    <Chart
      name="score-changes"
      topic={alike ? 'Scores by seat' : 'Scores'}
      finding={`${count(1)} rose, ${count(-1)} fell, and ${changes.length - count(1) - count(-1)} stayed within noise`}
      note={`● beyond noise, by Holm's correction over the scores and how it plays; ○ within noise. Whiskers are 95% intervals, each on its own. ${test}${leftOut(changes)}`}
      records={changes}
      columns={{
        label: { heading: alike ? 'Seat' : 'Entrant' },
        before: { unit: 'share' },
        after: { unit: 'share' },
        change: { heading: 'Change, in points', unit: 'points' },
        games: { heading: `${capitalised(noun[1])} before` },
      }}
    >
      <Bars bars={bars} axis="Change in score, in points" reach={[-0.02, 0.02]} tick={pointsTick} />
    </Chart>
  );
}

export function RuleDifferences({ rules }: { rules: readonly RuleChange[] }): VNode {
  const rows = rules.map(changeCells);
  const heading =
    rows.length === 0 ? 'The rules are the same' : counted(rows.length, ['value differs', 'values differ']);
  return (
    <section class="card" data-chart="rule-differences">
      <span class="topic">Rules</span>
      <h2>{heading}</h2>
      {rows.length > 0 && <Table head={['Rule', 'Before', 'After']} rows={rows} />}
    </section>
  );
}

function row(each: Change, { before, after, change, range }: ChangeTexts): (string | VNode)[] {
  return [
    each.label,
    before,
    after,
    <>
      {each.significant ? <strong>{change}</strong> : 'within noise'}
      <small>{range}</small>
    </>,
  ];
}

export function ChangeTable({ means, shares = [] }: { means: readonly Change[]; shares?: readonly Change[] }): VNode {
  const rows = [
    ...means.map((each) => row(each, meanTexts(each))),
    ...shares.map((each) => row(each, shareTexts(each))),
  ];
  return <Table head={['Figure', 'Before', 'After', 'Change']} rows={rows} figures={(column) => column > 0} />;
}

export function OtherChanges(changes: Changes): VNode | null {
  const [means, shares] = [
    seen(changes.measures),
    seen([...changes.shares, ...(changes.scoresWhen ?? []), ...(changes.alike ? [] : changes.seats)]),
  ];
  const all = [...means, ...shares];
  if (all.length === 0) return null;
  return (
    <TableCard name="other-changes" topic="How it plays" grid={gridOf(all)}>
      <h2>
        {all.filter(({ significant }) => significant).length} of {all.length} other figures changed beyond noise
      </h2>
      <ChangeTable means={means} shares={shares} />
    </TableCard>
  );
}

function RebuiltEntrants({ rebuilt }: Pick<Data<'changes'>, 'rebuilt'>): VNode | null {
  if (rebuilt.length === 0) return null;
  return (
    <section class="card" data-chart="rebuilt">
      <span class="topic">Entrants</span>
      <h2>{counted(rebuilt.length, ['entrant has', 'entrants have'])} other stats</h2>
      <Table
        head={['Entrant', 'Before', 'After']}
        rows={rebuilt.map(({ label, before, after }) => [label, before, after])}
      />
    </section>
  );
}

interface RunChangesProps {
  readonly before: string;
  readonly after: string;
  /** What to do next, under the verdict. */
  nextStep?(comparison: Data<'changes'>): ComponentChildren;
}

/** What differs between two runs, and what changed beyond noise. It opens with whether they are closer to even. */
export function RunChanges({ before, after, nextStep }: RunChangesProps): VNode {
  return (
    <Loaded from={useData('changes', { before, after })}>
      {(comparison) => {
        const { untouched, gaps, verdict, edited, warnings } = comparison;
        const [title, ...more] = [...(untouched === null ? gaps.map(({ sentence }) => sentence) : []), verdict];
        const [old, now] = [comparison.before, comparison.after].map(({ name, run }) => name ?? run);
        return (
          <DownloadsOf.Provider value={`${old} to ${now}`}>
            <Headline topic="Before and after" title={title} warnings={[...edited, ...warnings]}>
              {more.length > 0 && <p>{more.join(' ')}</p>}
              {(['before', 'after'] as const).map((side) => (
                <p key={side}>
                  <a href={href('/balance', { run: comparison[side].run })}>{capitalised(side)}</a>, over{' '}
                  {counted(comparison[side].games, comparison[side].noun)}: {comparison[side].verdict}
                </p>
              ))}
              {nextStep?.(comparison)}
            </Headline>
            <div class="grid uneven">
              <ScoreChanges {...comparison} />
              <div class="stack">
                <RuleDifferences {...comparison} />
                <RebuiltEntrants {...comparison} />
                <OtherChanges {...comparison} />
              </div>
            </div>
            {comparison.caveat && <footer>{comparison.caveat}</footer>}
          </DownloadsOf.Provider>
        );
      }}
    </Loaded>
  );
}
