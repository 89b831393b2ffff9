// The addresses of views, which the server writes too.
type Value = string | number | null | undefined;

/** A query string's values. Empty ones are left out, and a list repeats its key. */
export type Params = Readonly<Record<string, Value | readonly Value[]>>;

export function href(path: string, params: Params = {}): string {
  const pairs = Object.entries(params).flatMap(([key, values]) =>
    [values].flat().flatMap((value): [string, string][] => ((value ?? '') === '' ? [] : [[key, String(value)]])),
  );
  return pairs.length === 0 ? path : `${path}?${new URLSearchParams(pairs)}`;
}
