import { useEffect, useState } from 'preact/hooks';

import { href, type Params } from '../address.js';

export { href, type Params };

/** The present address with some of its values changed. */
export function changed(params: Params): string {
  const query = new URLSearchParams(location.search);
  return href(location.pathname, {
    ...Object.fromEntries([...query.keys()].map((key) => [key, query.getAll(key)])),
    ...params,
  });
}

/** `replace` is for small steps, which the Back button should pass over. */
export function navigate(address: string, { replace = false } = {}): void {
  const view = location.pathname;
  history[replace ? 'replaceState' : 'pushState'](null, '', address);
  if (location.pathname !== view) scrollTo(0, 0);
  dispatchEvent(new Event('popstate'));
}

/** The `onChange` of a field whose value lives in the address. */
export function setParam(key: string, others: Params = {}, { replace = false } = {}): (value: Params[string]) => void {
  return (value) => navigate(changed({ ...others, [key]: value }), { replace });
}

export const replaceParam = (key: string, others?: Params) => setParam(key, others, { replace: true });

function followLink(event: MouseEvent): void {
  // Links in charts are SVG, whose `href` is not a string.
  const address = (event.target as Element).closest('a')?.getAttribute('href');
  if (!address?.startsWith('/') || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  navigate(address);
}

/** The present address. While it is in use, links between views do not reload the page. */
export function useLocation(): URL {
  const [address, setAddress] = useState(location.href);
  useEffect(() => {
    const update = (): void => setAddress(location.href);
    addEventListener('popstate', update);
    addEventListener('click', followLink);
    return () => {
      removeEventListener('popstate', update);
      removeEventListener('click', followLink);
    };
  }, []);
  return new URL(address);
}
