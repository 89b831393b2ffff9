import type { VNode } from 'preact';
import { counted } from '../../../../sim/analysis/format.js';
import { useData } from '../../api.js';
import { href } from '../../location.js';
import { Loaded, Warnings } from '../../parts/notice.js';
import { OtherChanges, RuleDifferences, ScoreChanges } from './change-charts.js';

/** What differs between two runs, and what changed beyond noise. */
export function RunChanges({ before, after }: { before: string; after: string }): VNode {
  return (
    <Loaded from={useData('changes', { before, after })}>
      {(comparison) => (
        <>
          <section class="headline">
            <span class="topic">Before and after</span>
            <h1>{comparison.verdict}</h1>
            {(['before', 'after'] as const).map((side) => (
              <p key={side}>
                <a href={href('/balance', { run: comparison[side].run })}>{side === 'before' ? 'Before' : 'After'}</a>,
                over {counted(comparison[side].games, comparison.noun)}: {comparison[side].verdict}
              </p>
            ))}
          </section>
          <Warnings warnings={comparison.warnings} />
          <div class="grid">
            <ScoreChanges {...comparison} />
            <div class="stack">
              <RuleDifferences {...comparison} />
              <OtherChanges {...comparison} />
            </div>
          </div>
          {comparison.caveat && <footer>{comparison.caveat}</footer>}
        </>
      )}
    </Loaded>
  );
}
