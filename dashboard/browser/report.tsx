// The page that `sim export` writes: the Balance, Findings and Series views and any title odds, with their data inside.
import { render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { asShown } from '../../sim/reports/shown-names.js';
import { Frame } from './parts/frame.js';
import { BalanceReport, RunFooter } from './views/balance/report.js';
import { FindingCards } from './views/findings.js';
import { Unfolding } from './views/series.js';
import { TitlesReport } from './views/titles/report.js';

const balance = asShown(JSON.parse(document.getElementById('data')?.textContent ?? ''));

function Report(): VNode {
  const [title, setTitle] = useState<string | null>(null);
  return (
    <Frame>
      <BalanceReport balance={balance} gamesLink={() => undefined} />
      {balance.findings && <h2>Findings</h2>}
      <FindingCards balance={balance} gamesLink={() => undefined} />
      <Unfolding balance={balance} />
      <TitlesReport balance={balance} picked={title} onPick={setTitle} />
      <RunFooter balance={balance} />
    </Frame>
  );
}

render(<Report />, document.body.appendChild(document.createElement('div')));
