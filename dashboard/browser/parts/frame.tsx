import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

const THEMES = ['auto', 'light', 'dark'];

/** A browser may refuse storage, as some do to a report opened from a file. The choice then lasts for the page. */
function remembered(theme?: string): string {
  try {
    if (theme !== undefined) localStorage.setItem('theme', theme);
    return localStorage.getItem('theme') ?? THEMES[0];
  } catch {
    return theme ?? THEMES[0];
  }
}

function ThemePicker(): VNode {
  const [theme, setTheme] = useState(() => remembered());
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return (
    <select
      class="theme"
      aria-label="Theme"
      value={theme}
      onChange={(event) => setTheme(remembered(event.currentTarget.value))}
    >
      {THEMES.map((each) => (
        <option key={each} value={each}>
          Theme: {each}
        </option>
      ))}
    </select>
  );
}

export function Frame({ menu, children }: { menu?: VNode; children: ComponentChildren }): VNode {
  return (
    <>
      <header class="top">
        <div>
          <span class="brand">
            <svg viewBox="0 0 16 16" aria-hidden="true">
              <path d="M1 3h14v2H1zM8 6l5 8H3z" />
            </svg>
            balancelab
          </span>
          <ThemePicker />
        </div>
      </header>
      <div class={menu && 'with-menu'}>
        {menu}
        <main>{children}</main>
      </div>
    </>
  );
}
