import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { useData, type ViewProps } from '../../api.js';
import { changed, href, navigate } from '../../location.js';
import { findListed, RunSelect } from '../../parts/fields.js';
import { Loaded, Notice, Warnings } from '../../parts/notice.js';
import { RunFooter } from '../balance/report.js';
import { TitlesReport } from './report.js';

export function TitlesView({ query, runs }: ViewProps): VNode {
  const campaigns = runs.filter(({ campaign }) => campaign);
  // A run made meanwhile must not take the place of the one being read.
  const latest = useMemo(() => campaigns[0]?.run, [campaigns.length === 0]);
  const run = query.get('run') ?? latest;
  const listed = run === undefined ? undefined : findListed(runs, run);
  const hasTitles = run !== undefined && listed?.campaign !== false;
  const balance = useData('balance', hasTitles ? { run } : null);
  if (!hasTitles) {
    return (
      <Notice kind="warning">
        {listed && `Run ${listed.name ?? listed.run} has no titles. `}Title odds are for a campaign: a mode that plays
        many games for titles.{' '}
        {latest === undefined ? (
          <a href="/">Start a run of one</a>
        ) : (
          <a href={href('/titles', { run: campaigns[0].run })}>Open the latest</a>
        )}
        .
      </Notice>
    );
  }
  const pickTitle = (title: string): void => navigate(changed({ run, title }));
  return (
    <>
      <div class="controls">
        <RunSelect runs={campaigns} value={run} />
      </div>
      <Loaded from={balance}>
        {(data) => (
          <>
            <Warnings warnings={data.warnings} />
            <TitlesReport alone balance={data} picked={query.get('title')} onPick={pickTitle} />
            <RunFooter balance={data} />
          </>
        )}
      </Loaded>
    </>
  );
}
