import type { VNode } from 'preact';
import type { ViewProps } from '../../view.js';

/** Not built yet. */
export function FindingsView(_props: ViewProps): VNode | null {
  return null;
}
