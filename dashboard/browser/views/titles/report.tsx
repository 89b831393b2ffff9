import type { VNode } from 'preact';
import { counted, listed, meanWithRange, percent, percentWithRange } from '../../../../sim/analysis/format.js';
import { isEverAtStake } from '../../../../sim/analysis/titles/contenders.js';
import type { TitlesFigures } from '../../../../sim/analysis/titles/title-tally.js';
import { Chart } from '../../charts/chart.js';
import { Notice } from '../../parts/notice.js';
import { Table } from '../../parts/table.js';
import type { Balance } from '../balance/field.js';
import { setting } from '../balance/report.js';
import { holdersOf, lead, type Named, NOBODY, rateRecord, sidesOf } from './contenders.js';
import { EarlyLeadChart, HolderCharts, OddsChart, RoundChart } from './odds-charts.js';
import { CollectorCharts, FlagChart, HeadStartChart, ReignChart } from './worth-charts.js';

interface Picking {
  /** The title to look into. Default: the first. */
  readonly picked: string | null;
  onPick(title: string): void;
}

/** The Title odds view but for its controls and footer. A campaign's exported report has this too. */
export function TitlesReport({ balance, picked, onPick }: Picking & { balance: Balance }): VNode | null {
  const { titles, description, mode } = balance;
  if (titles === null) return null;
  if (titles.campaigns === 0) return <Notice kind="warning">No {description.noun[0]} of this run was finished.</Notice>;
  const title = titles.titles.find(({ name }) => name === picked) ?? titles.titles[0];
  const props = { title, titles, description };
  return (
    <>
      <section class="headline">
        <span class="topic">
          Title odds · {description.title} · {mode} · {counted(titles.campaigns, description.noun)} of{' '}
          {counted(titles.rounds, titles.roundNoun)}
        </span>
        <h1>{lead(sidesOf(title), `the title “${title.name}”`)}.</h1>
        <p>{setting(balance)}</p>
      </section>
      {picked !== null && picked !== title.name && <Notice kind="warning">This run has no title “{picked}”.</Notice>}
      {titles.titles.length > 1 && <Overview titles={titles} picked={title.name} onPick={onPick} />}
      <div class="grid">
        <OddsChart {...props} name="sides" all={sidesOf(title)} />
        <RoundChart {...props} />
        <HolderCharts {...props} />
        <ReignChart {...props} />
        <EarlyLeadChart {...props} />
        <HeadStartChart {...props} />
        <FlagChart balance={balance} />
        <CollectorCharts {...props} />
      </div>
    </>
  );
}

function overviewFinding(titles: TitlesFigures['titles']): string {
  const sides = titles.map(sidesOf);
  if (sides.every(({ length }) => length === 1)) {
    const chances = sides.map(([{ rate }], place) => `${percent(rate)} for “${titles[place].name}”`);
    return `The odds are ${listed(chances)}`;
  }
  const clear = sides.filter(([first, second]) => first.low > (second?.high ?? 0)).length;
  return `There is a clear favourite among the sides for ${clear} of the ${titles.length} titles`;
}

function Overview({ titles: { titles, roundNoun }, picked, onPick }: Picking & { titles: TitlesFigures }): VNode {
  const favourite = ([first]: readonly Named[]): VNode | string =>
    first === undefined || first.count === 0 ? (
      '–'
    ) : (
      <>
        {first.label}
        <small>{percentWithRange(first.rate, first)}</small>
      </>
    );
  const rows = titles.map((title) => [
    <button
      key={title.name}
      type="button"
      class="pick"
      aria-pressed={title.name === picked}
      onClick={() => onPick(title.name)}
    >
      {title.name}
    </button>,
    favourite(sidesOf(title)),
    favourite(holdersOf(title)),
    percentWithRange(title.vacant.rate, title.vacant),
    isEverAtStake(title) ? meanWithRange(title.reigns.mean) : '–',
  ]);
  // A column that says nothing of any title is left out.
  const head = ['Title', 'Likeliest side', 'Likeliest holder', 'Nobody ends with it', `Mean reign, in ${roundNoun[1]}`];
  const kept = [...head.keys()].filter((column) => rows.some((row) => row[column] !== '–'));
  return (
    <Chart
      name="titles"
      topic="Every title"
      finding={overviewFinding(titles)}
      note="Pick a title for its charts."
      records={titles.flatMap((title) =>
        [...sidesOf(title), { ...title.vacant, label: NOBODY }].map((each) => ({
          title: title.name,
          holder: each.label,
          ...rateRecord(each),
        })),
      )}
    >
      <Table
        head={kept.map((column) => head[column])}
        rows={rows.map((row) => kept.map((column) => row[column]))}
        figures={(column) => kept[column] > 2}
      />
    </Chart>
  );
}
