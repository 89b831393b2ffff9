import type { VNode } from 'preact';
import { counted, listed, meanWithRange, percent, percentWithRange } from '../../../../sim/reports/format.js';
import { holdingText } from '../../../../sim/reports/titles/holding.js';
import type { TitleFigures, TitlesFigures } from '../../../../sim/reports/titles/title-tally.js';
import {
  type HeldOdds,
  holdersOf,
  isEverAtStake,
  leadFor,
  roundsInWords,
  sidesOf,
  titlesInOrder,
  vacancyOf,
} from '../../../../sim/reports/titles/wording.js';
import { useData, type ViewProps } from '../../api.js';
import { Chart } from '../../charts/drawing.js';
import { href, setParam } from '../../location.js';
import { Button } from '../../parts/fields.js';
import { Headline, Loaded, Notice, Warnings } from '../../parts/notice.js';
import { findListed, latestOf } from '../../parts/run-menu.js';
import { Table } from '../../parts/table.js';
import type { Balance } from '../balance/field.js';
import { RunFooter, setting } from '../balance/report.js';
import { FlagChart } from '../balance/standing-charts.js';
import { type HoldingLink, rateColumns, rateRecord, TitleCharts } from './charts.js';

interface Picking {
  readonly balance: Balance;
  /** The title to look into. Default: the main one. */
  readonly picked: string | null;
  onPick(title: string): void;
}

/** The Title odds view but for its controls and footer. A campaign's exported report has this too, with no links. */
export function TitlesReport({ balance, picked, onPick, alone }: Picking & { alone?: boolean }): VNode | null {
  const { titles, description, mode } = balance;
  if (titles === null) return null;
  if (titles.campaigns === 0) return <Notice kind="warning">No {description.noun[0]} of this run was finished.</Notice>;
  const inOrder = titlesInOrder(balance);
  const title = inOrder.find(({ name }) => name === picked) ?? inOrder[0];
  const campaigns = `${counted(titles.campaigns, description.noun)} of ${roundsInWords(titles)}`;
  const lead = leadFor(sidesOf(title), `the title “${title.name}”`);
  const link: HoldingLink = (held, who, round) => {
    const having = holdingText({ title: titles.titles.indexOf(held), round, who });
    return alone ? href('/replay', { run: balance.run, having }) : undefined;
  };
  return (
    <>
      <Headline topic={`Title odds · ${description.title} · ${mode} · ${campaigns}`} title={`${lead}.`}>
        <p>{setting(balance)}</p>
        {alone && <p>Pick a chance, in a bar, a line or the table, to replay the {description.noun[1]} behind it.</p>}
      </Headline>
      {picked !== null && picked !== title.name && <Notice kind="warning">This run has no title “{picked}”.</Notice>}
      {titles.titles.length > 1 && (
        <Overview
          balance={balance}
          titles={{ ...titles, titles: inOrder }}
          picked={title.name}
          onPick={onPick}
          link={link}
        />
      )}
      <TitleCharts title={title} titles={titles} description={description} link={link}>
        {alone && <FlagChart balance={balance} />}
      </TitleCharts>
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

function Overview(props: Picking & { titles: TitlesFigures; link: HoldingLink }): VNode {
  const [{ picked, onPick, balance, link }, { titles, rounds, roundNoun }] = [props, props.titles];
  const vacancies = titles.map((title) => vacancyOf(title, balance.description));
  const chance = (title: TitleFigures, odds: HeldOdds): VNode | string => {
    const [text, address] = [percentWithRange(odds.rate, odds), link(title, odds.who, rounds)];
    return address === undefined || odds.count === 0 ? text : <a href={address}>{text}</a>;
  };
  const favourite = (title: TitleFigures, [first]: readonly HeldOdds[]): VNode | string =>
    first === undefined || first.count === 0 ? (
      '–'
    ) : (
      <>
        {first.label}
        <small>{chance(title, first)}</small>
      </>
    );
  const picker = (name: string): VNode => (
    <Button text={name} class="pick" aria-pressed={name === picked} onClick={() => onPick(name)} />
  );
  const rows = titles.map((title, place) => [
    picker(title.name),
    favourite(title, sidesOf(title)),
    favourite(title, holdersOf(title)),
    vacancies[place] ? chance(title, vacancies[place]) : '–',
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
      records={titles.flatMap((title, place) =>
        [...sidesOf(title), vacancies[place] ?? []].flat().map((each) => ({
          title: title.name,
          holder: each.label,
          ...rateRecord(each),
        })),
      )}
      columns={rateColumns('Chance', balance.description)}
    >
      <Table
        head={kept.map((column) => head[column])}
        rows={rows.map((row) => kept.map((column) => row[column]))}
        figures={(column) => kept[column] > 2}
      />
    </Chart>
  );
}

export function TitlesView({ query, runs, run }: ViewProps): VNode {
  const latest = latestOf(runs.filter(({ campaign }) => campaign));
  const listed = findListed(runs, run);
  const hasTitles = run !== '' && listed?.campaign !== false;
  const balance = useData('balance', hasTitles ? { run } : null);
  if (!hasTitles) {
    return (
      <Notice kind="warning">
        {listed && `Run ${listed.name ?? listed.run} has no titles. `}Title odds are for a campaign: a mode that plays
        many games for titles.{' '}
        {latest === undefined ? (
          <a href="/">Start a run of one</a>
        ) : (
          <a href={href('/titles', { run: latest.run })}>Open the latest</a>
        )}
        .
      </Notice>
    );
  }
  return (
    <Loaded from={balance}>
      {(data) => (
        <>
          <Warnings warnings={data.warnings} />
          <TitlesReport alone balance={data} picked={query.get('title')} onPick={setParam('title', { run })} />
          <RunFooter balance={data} />
        </>
      )}
    </Loaded>
  );
}
