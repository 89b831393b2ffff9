import type { VNode } from 'preact';
import type { Means } from '../../../../sim/reports/figures.js';
import {
  counted,
  meanWithRange,
  percentWithRange,
  playersInWords,
  rulesInWords,
} from '../../../../sim/reports/format.js';
import type { Rate } from '../../../../sim/stats/intervals.js';
import { Headline } from '../../parts/notice.js';
import { changeText } from '../../words.js';
import type { Balance, BalanceProps } from './field.js';
import { ActionCharts, CategoryCharts, LengthChart, ScoreLineChart } from './play-charts.js';
import { FlagChart, GroupCharts, MatchupChart, RankingChart, SeatChart, StatChart } from './standing-charts.js';

const CHANGES_LISTED = 6;

/** The whole Balance view but for its filters and footer. An exported report is this too. */
export function BalanceReport(props: BalanceProps): VNode {
  const { balance } = props;
  return (
    <>
      <VerdictHeadline balance={balance} withSeats />
      {balance.games > 0 && (
        <>
          <Tiles balance={balance} />
          <div class="grid">
            {balance.alike ? (
              <SeatChart {...props} />
            ) : (
              <>
                <RankingChart {...props} />
                <StatChart {...props} />
                <MatchupChart {...props} />
              </>
            )}
            <LengthChart {...props} />
            <CategoryCharts {...props} />
            <ScoreLineChart {...props} />
            {!balance.alike && <SeatChart {...props} />}
            <FlagChart {...props} />
            <GroupCharts {...props} />
            <ActionCharts {...props} />
          </div>
        </>
      )}
    </>
  );
}

/** Which games a page is about, and what they show. */
export function VerdictHeadline({ balance, withSeats }: { balance: Balance; withSeats: boolean }): VNode {
  const { description, filter, verdict } = balance;
  const topic = [
    description.title,
    balance.mode,
    counted(balance.games, description.noun),
    filter.strategy && `entrants playing ${filter.strategy}`,
    filter.opponent && `against ${filter.opponent}`,
  ];
  return (
    <Headline topic={topic.filter(Boolean).join(' · ')} title={verdict.balance} warnings={balance.warnings}>
      <p>
        {withSeats && verdict.seats} {setting(balance)}
      </p>
    </Headline>
  );
}

export function RunFooter({ balance: { run, seed, description } }: { balance: Balance }): VNode {
  return (
    <footer>
      Run {run}, seed {seed}. Whiskers, bands, ranges and ± are 95% intervals.{' '}
      {description.credit && `${description.credit}.`}
    </footer>
  );
}

/** Who played, under what rules, and whose numbers those are. */
export function setting({ entrants, against, ruleChanges, description }: Balance): string {
  const rivals = against.filter(({ games }) => games > 0);
  const rules = rulesInWords(ruleChanges.map(changeText), CHANGES_LISTED);
  return `Played by ${playersInWords(entrants, rivals)}, under ${rules}. ${description.caveat ?? ''}`;
}

function Tiles({ balance }: { balance: Balance }): VNode {
  const { description, draws, unfinished, measures, fieldMeasures, against } = balance;
  const rate = (label: string, each: Rate): string[] => [label, ...percentWithRange(each.rate, each).split(' ')];
  const means = (described: typeof description.measures, all: Means, per: string): string[][] =>
    described
      .filter(({ kind }) => kind === 'number')
      .map(({ name, label }) => {
        const [mean, half] = meanWithRange(all[name]).split(' ± ');
        return [label, mean, `${half === undefined ? '' : `± ${half} `}per ${per}`];
      });
  const tiles = [
    rate('Draws', draws),
    ...(unfinished.count > 0 ? [rate('Unfinished', unfinished)] : []),
    ...means(description.measures, measures, description.noun[0]),
    ...means(description.seatMeasures, fieldMeasures, against.length > 0 ? 'side of the field' : 'side'),
  ];
  return (
    <dl class="tiles">
      {tiles.map(([label, figure, detail]) => (
        <div key={label + detail}>
          <dt>{label}</dt>
          <dd>
            <strong>{figure}</strong> {detail}
          </dd>
        </div>
      ))}
    </dl>
  );
}
