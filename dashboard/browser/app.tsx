import { type FunctionComponent, render, type VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { useData, type ViewProps } from './api.js';
import { href, useLocation } from './location.js';
import { Frame } from './parts/frame.js';
import { Notice } from './parts/notice.js';
import { BalanceView, FindingsView, SeriesView } from './views/balance/view.js';
import { ChecksView } from './views/checks.js';
import { CompareView } from './views/compare/view.js';
import { ExactView } from './views/exact/view.js';
import { ReplayView } from './views/replay/view.js';
import { RulesView } from './views/rules.js';
import { RunsView } from './views/runs.js';
import { SqlView } from './views/sql.js';
import { StudiesView } from './views/studies/view.js';
import { TitlesView } from './views/titles/report.js';

const RUNS_POLL_MILLISECONDS = 1500;

/** In the order of the menu. */
const VIEWS: readonly { path: string; title: string; View: FunctionComponent<ViewProps>; needsRuns: boolean }[] = [
  { path: '/', title: 'Runs', View: RunsView, needsRuns: false },
  { path: '/balance', title: 'Balance', View: BalanceView, needsRuns: true },
  { path: '/findings', title: 'Findings', View: FindingsView, needsRuns: true },
  { path: '/series', title: 'Series', View: SeriesView, needsRuns: true },
  { path: '/titles', title: 'Title odds', View: TitlesView, needsRuns: false },
  { path: '/exact', title: 'Exact odds', View: ExactView, needsRuns: true },
  { path: '/compare', title: 'Compare', View: CompareView, needsRuns: true },
  { path: '/studies', title: 'Studies', View: StudiesView, needsRuns: false },
  { path: '/rules', title: 'Rules', View: RulesView, needsRuns: false },
  { path: '/replay', title: 'Replay', View: ReplayView, needsRuns: true },
  { path: '/checks', title: 'Checks', View: ChecksView, needsRuns: false },
  { path: '/sql', title: 'SQL', View: SqlView, needsRuns: true },
];

function App(): VNode {
  const { pathname, searchParams: query } = useLocation();
  const catalogue = useData('catalogue');
  const listed = useData('runs', {}, RUNS_POLL_MILLISECONDS);
  const view = VIEWS.find(({ path }) => path === pathname);
  const runs = (listed.data ?? []).filter((each) => each.status !== 'damaged');
  const damaged = (listed.data ?? []).filter((each) => each.status === 'damaged');
  // A run made meanwhile must not take the place of the one being read.
  const latest = useMemo(() => runs[0]?.run ?? '', [pathname, runs.length === 0]);
  const chosen = query.get('run');
  useEffect(() => {
    document.title = `${view?.title ?? 'Not found'} · balancelab`;
  }, [view]);

  const content = (): VNode | null => {
    const error = catalogue.error ?? listed.error;
    if (view === undefined) return <Notice kind="error">There is no view at {pathname}.</Notice>;
    if (error !== undefined) return <Notice kind="error">{error}</Notice>;
    if (catalogue.data === undefined || listed.data === undefined) return null;
    if (view.needsRuns && runs.length === 0 && chosen === null) {
      return (
        <Notice kind="warning">
          There are no runs yet. <a href="/">Make the first</a>.
        </Notice>
      );
    }
    return <view.View query={query} games={catalogue.data} runs={runs} damaged={damaged} run={chosen ?? latest} />;
  };
  const menu = (
    <nav aria-label="Views">
      {VIEWS.map(({ path, title }) => (
        <a key={path} href={href(path, { run: chosen })} aria-current={path === pathname ? 'page' : undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
  return <Frame menu={menu}>{content()}</Frame>;
}

render(<App />, document.body.appendChild(document.createElement('div')));
