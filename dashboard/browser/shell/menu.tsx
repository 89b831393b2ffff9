import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useData } from '../api.js';
import { href, type Params } from '../location.js';
import { Button } from '../parts/fields.js';
import { MENU, type MenuItem, VIEWS } from './views.js';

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
  const applies = ({ path, needs }: MenuItem): boolean =>
    run === '' ? VIEWS[path].run !== 'needed' && needs !== 'titles' : needs === undefined || offers?.[needs] === true;
  const link = (item: MenuItem): VNode => (
    <a
      key={item.title}
      href={href(item.path, { ...item.params, ...carried })}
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
