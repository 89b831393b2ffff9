import { render, type VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { Edition, useData } from './api.js';
import { useKept } from './drafts.js';
import { changed, navigate, type Params, useLocation } from './location.js';
import { Frame } from './parts/frame.js';
import { JobTray, WithJobs } from './parts/jobs.js';
import { Notice } from './parts/notice.js';
import { ChosenRun, findListed, latestOf } from './parts/run-menu.js';
import { itemAt, Menu } from './shell/menu.js';
import { RunBar } from './shell/run-bar.js';
import { SavedFiles } from './shell/saved-files.js';
import { VIEWS, type View } from './shell/views.js';

const RUNS_POLL_MILLISECONDS = 1500;

/** The run's filters. A view that has its own use for their keys hands on those that it was opened with. */
function useFilters(view: View | undefined, query: URLSearchParams, run: string): Params {
  const inAddress = { strategy: query.get('strategy'), opponent: query.get('opponent') };
  const [last, setLast] = useKept<{ run?: string; filters?: Params }>('filters', {});
  const lent = view?.filters === 'own';
  useEffect(() => {
    if (!lent) setLast({ run, filters: inAddress });
  }, [lent, run, inAddress.strategy, inAddress.opponent]);
  return lent ? (last.run === run && last.filters) || {} : inAddress;
}

function App({ onReload }: { onReload(): void }): VNode {
  const address = useLocation();
  const { pathname, searchParams: query } = address;
  const catalogue = useData('catalogue');
  const listed = useData('runs', {}, RUNS_POLL_MILLISECONDS);
  const view: View | undefined = VIEWS[pathname];
  const item = itemAt(address);
  const runs = (listed.data ?? []).filter((each) => each.status !== 'damaged');
  const damaged = (listed.data ?? []).filter((each) => each.status === 'damaged');

  const chosen = query.get('run') ?? (pathname === '/compare' ? query.get('after') : null);
  const latest = latestOf(item?.needs === 'titles' ? runs.filter(({ campaign }) => campaign) : runs)?.run ?? '';
  const shown = chosen ?? (view?.run === 'needed' || item?.needs === 'titles' ? latest : '');
  // Once in the address, a run stays chosen, whatever is played meanwhile.
  useLayoutEffect(() => {
    if (shown !== '' && !query.has('run')) navigate(changed({ run: shown }), { replace: true });
  }, [shown, address.href]);
  const run = chosen ?? (latest || (latestOf(runs)?.run ?? ''));
  const filters = useFilters(view, query, run);
  const summary = useMemo(
    () => (view?.run === 'unused' ? undefined : findListed(runs, shown)),
    [listed.data, shown, view],
  );
  // A run that a page has just made is shown at once, without waiting for the next poll.
  useEffect(listed.reload, [chosen]);
  // Whatever failed while the server was away is asked again.
  const isAway = listed.error !== undefined;
  useEffect(() => (isAway ? onReload : undefined), [isAway]);
  useEffect(() => {
    document.title = `${item?.title ?? 'Not found'} · balancelab`;
  }, [item]);

  // A stored study is of its own entrants and rules, whatever run is chosen.
  const isStoredStudy = pathname === '/studies' && query.has('study');
  const content = (): VNode | null => {
    if (view === undefined) return <Notice kind="error">There is no view at {pathname}.</Notice>;
    if (catalogue.data === undefined || listed.data === undefined) return null;
    if (view.run === 'needed' && shown === '') {
      return (
        <Notice kind="warning">
          No run has any games yet. <a href="/">Make the first</a>.
        </Notice>
      );
    }
    return (
      <>
        {view.run !== 'unused' && runs.length > 0 && !isStoredStudy && (
          <RunBar view={view} item={item} query={query} runs={runs} run={shown} />
        )}
        <view.View query={query} games={catalogue.data} runs={runs} damaged={damaged} run={shown} />
      </>
    );
  };
  return (
    <ChosenRun.Provider value={summary}>
      <Frame menu={<Menu current={item} run={run} carried={{ run, ...filters }} />}>
        <JobTray address={address} />
        <Notice kind="error">{listed.error ?? catalogue.error}</Notice>
        <SavedFiles runs={runs} run={run} onReload={onReload} />
        {content()}
      </Frame>
    </ChosenRun.Provider>
  );
}

function Root(): VNode {
  const [edition, setEdition] = useState(0);
  return (
    <Edition.Provider value={edition}>
      <WithJobs>
        <App onReload={() => setEdition((count) => count + 1)} />
      </WithJobs>
    </Edition.Provider>
  );
}

render(<Root />, document.body.appendChild(document.createElement('div')));
