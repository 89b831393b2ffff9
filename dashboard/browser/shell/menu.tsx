import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useData } from '../api.js';
import { useKept } from '../drafts.js';
import { href, type Params } from '../location.js';
import { Button } from '../parts/fields.js';
import { MENU, type MenuItem, VIEWS } from './views.js';

const CHECKS_POLL_MILLISECONDS = 10_000;

/** The item whose view is at an address. */
export function itemAt({ pathname, searchParams: query }: URL): MenuItem | undefined {
  // A study's id names its kind.
  const kind = query.get('study')?.split('-')[2] ?? query.get('kind') ?? 'compare';
  return Object.values(MENU)
    .flat()
    .find(({ path, params }) => path === pathname && (params?.kind ?? kind) === kind);
}

interface MenuProps {
  readonly current: MenuItem | undefined;
  /** Empty if there is none. */
  readonly run: string;
  /** What stays in the address from view to view. */
  readonly carried: Params;
}

/** On a narrow screen it folds away behind a button. */
export function Menu({ current, run, carried }: MenuProps): VNode {
  const [open, setOpen] = useState(false);
  const { data: offers } = useData('offers', run === '' ? null : { run });
  // Checks are made in a terminal or in CI, so there is nothing to do there until one has been.
  const hasChecks = (useData('checks', {}, CHECKS_POLL_MILLISECONDS).data?.length ?? 0) > 0;
  // A game in progress is all in its address, and the menu leads back to it.
  const [played, setPlayed] = useKept<{ run?: string; address?: string }>('game in progress', {});
  useEffect(() => {
    if (current?.path === '/play') setPlayed({ run, address: location.pathname + location.search });
  }, [location.href]);
  const addressOf = ({ path, params }: MenuItem): string =>
    (path === '/play' && played.run === run && played.address) || href(path, { ...params, ...carried });
  const applies = ({ path, needs }: MenuItem): boolean =>
    path === '/checks'
      ? hasChecks
      : run === ''
        ? VIEWS[path].run !== 'needed' && needs !== 'titles'
        : needs === undefined || offers?.[needs] === true;
  const link = (item: MenuItem): VNode => (
    <a
      key={item.title}
      href={addressOf(item)}
      aria-current={item === current ? 'page' : undefined}
      onClick={() => setOpen(false)}
    >
      {item.title}
    </a>
  );
  return (
    <nav class={open ? 'menu open' : 'menu'} aria-label="Views">
      <Button
        text={`☰ ${current?.title ?? 'Views'}`}
        aria-expanded={open}
        aria-label="Menu"
        onClick={() => setOpen(!open)}
      />
      {Object.entries(MENU).map(([heading, items]) => {
        const offered = items.filter((item) => item === current || applies(item));
        return (
          offered.length > 0 && (
            <div key={heading}>
              {heading && <span class="topic">{heading}</span>}
              {offered.map(link)}
            </div>
          )
        );
      })}
    </nav>
  );
}
