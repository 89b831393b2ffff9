// The page that `sim export` writes: the Findings, Balance and Series views and any title odds, with their data inside.
import { render, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { asShown } from '../../sim/reports/shown-names.js';
import { reworded } from '../page-words.js';
import { Frame } from './parts/frame.js';
import { DownloadsOf } from './parts/table.js';
import { BalanceReport, RunFooter } from './views/balance/report.js';
import { FindingsReport } from './views/findings/report.js';
import { Unfolding } from './views/series.js';
import { TitlesReport } from './views/titles/report.js';

const balance = asShown(reworded(JSON.parse(document.getElementById('data')?.textContent ?? '')));

const noLink = (): undefined => undefined;
/** The words that the Balance view goes on to use. Its charts are all of scores. */
const VERDICT = [balance.verdict.balance, balance.verdict.seats ?? '', 'Score'];

function Report(): VNode {
  const [title, setTitle] = useState<string | null>(null);
  return (
    <Frame>
      {balance.attention && (
        <FindingsReport balance={balance} gamesLink={noLink} playable={false} following={VERDICT} />
      )}
      <BalanceReport
        balance={balance.attention ? { ...balance, warnings: [], repeats: null } : balance}
        gamesLink={noLink}
      />
      <Unfolding balance={balance} />
      <TitlesReport balance={balance} picked={title} onPick={setTitle} />
      <RunFooter balance={balance} />
    </Frame>
  );
}

render(
  <DownloadsOf.Provider value={balance.name ?? balance.run}>
    <Report />
  </DownloadsOf.Provider>,
  document.body.appendChild(document.createElement('div')),
);
