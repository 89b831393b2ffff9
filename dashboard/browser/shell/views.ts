// The views, and the menu that groups them by what the designer is doing.
import type { FunctionComponent } from 'preact';
import type { Data, ViewProps } from '../api.js';
import type { Params } from '../location.js';
import { BalanceView, FindingsView, SeriesView } from '../views/balance/view.js';
import { ChecksView } from '../views/checks.js';
import { CompareView } from '../views/compare/view.js';
import { ExactView } from '../views/exact/view.js';
import { PlayView } from '../views/play/view.js';
import { ReplayView } from '../views/replay/view.js';
import { RulesView } from '../views/rules/view.js';
import { RunsView } from '../views/runs/view.js';
import { SqlView } from '../views/sql.js';
import { StudiesView } from '../views/studies/view.js';
import { TitlesView } from '../views/titles/report.js';
import { TrainingView } from '../views/training/view.js';

export interface View {
  readonly View: FunctionComponent<ViewProps>;
  /** Whether it shows a run, or can start from one, or does neither. */
  readonly run: 'needed' | 'optional' | 'unused';
  /** Whether the filters narrow it. With `own`, it gives their keys a meaning of its own. */
  readonly filters?: 'apply' | 'own';
}

/** By path. */
export const VIEWS: Readonly<Record<string, View>> = {
  '/': { View: RunsView, run: 'unused' },
  '/findings': { View: FindingsView, run: 'needed', filters: 'apply' },
  '/balance': { View: BalanceView, run: 'needed', filters: 'apply' },
  '/series': { View: SeriesView, run: 'needed', filters: 'apply' },
  '/titles': { View: TitlesView, run: 'optional' },
  '/exact': { View: ExactView, run: 'needed', filters: 'own' },
  '/replay': { View: ReplayView, run: 'needed', filters: 'own' },
  '/play': { View: PlayView, run: 'needed' },
  '/sql': { View: SqlView, run: 'needed' },
  '/rules': { View: RulesView, run: 'optional' },
  '/studies': { View: StudiesView, run: 'optional' },
  '/compare': { View: CompareView, run: 'needed' },
  '/training': { View: TrainingView, run: 'needed' },
  '/checks': { View: ChecksView, run: 'unused' },
};

export interface MenuItem {
  readonly title: string;
  readonly path: string;
  readonly params?: Params;
  /** What a run must have for it to be offered. */
  readonly needs?: keyof Data<'offers'>;
}

const study = (title: string, kind: string, needs: MenuItem['needs'] = 'rules'): MenuItem => ({
  title,
  path: '/studies',
  params: { kind },
  needs,
});

export const MENU: Readonly<Record<string, readonly MenuItem[]>> = {
  '': [{ title: 'Runs', path: '/' }],
  'See what is wrong': [
    { title: 'Findings', path: '/findings' },
    { title: 'Balance', path: '/balance' },
    { title: 'Series', path: '/series', needs: 'series' },
    { title: 'Title odds', path: '/titles', needs: 'titles' },
    study('Worth', 'worth', 'seat'),
    { title: 'Exact odds', path: '/exact', needs: 'exact' },
  ],
  'Look closer': [
    { title: 'Replay', path: '/replay' },
    { title: 'Play it', path: '/play', needs: 'seat' },
    { title: 'SQL', path: '/sql' },
  ],
  'Change something': [
    { title: 'Rules', path: '/rules', needs: 'rules' },
    study('Find a fix', 'tune'),
    study('Sweep a value', 'sweep'),
    study('Best builds', 'best', 'builds'),
  ],
  'See if it helped': [
    { title: 'Compare', path: '/compare' },
    study('Test an edit', 'compare'),
    { title: 'Learned play', path: '/training', needs: 'seat' },
    study('Other readings', 'robust'),
    { title: 'Checks', path: '/checks' },
  ],
};
