import type { VNode } from 'preact';
import { outlineOf, poolingNote } from '../../../../sim/analysis/findings/outline.js';
import { Chart } from '../../charts/chart.js';
import { Warnings } from '../../parts/notice.js';
import type { BalanceProps } from '../balance/field.js';
import { Subject, setting } from '../balance/report.js';
import { figureOf } from './figures.js';

/** The whole Findings view but for its filters and footer. */
export function FindingsReport(props: BalanceProps): VNode {
  const { balance } = props;
  return (
    <>
      <section class="headline">
        <Subject balance={balance} />
        <h1>{balance.verdict.balance}</h1>
        <p>
          {balance.alike && balance.verdict.seats} {setting(balance)}
        </p>
      </section>
      <Warnings warnings={balance.warnings} />
      <FindingCards {...props} />
    </>
  );
}

/** A card for each topic, with a chart where there are figures to draw. An exported report has these too. */
export function FindingCards(props: BalanceProps): VNode | null {
  const { findings } = props.balance;
  if (findings === null) return null;
  const cards = outlineOf(findings).map(({ name, heading }) => {
    const { sentences, note } = findings[name];
    const [finding, ...rest] = sentences;
    const more = rest.map((sentence) => <p key={sentence}>{sentence}</p>);
    const figure = figureOf[name](findings, props);
    return figure.records.length === 0 ? (
      <figure key={name} class="card" data-finding={name}>
        <span class="topic">{heading}</span>
        <h2>{finding}</h2>
        {more}
        {note && <figcaption>{note}</figcaption>}
      </figure>
    ) : (
      <Chart
        key={name}
        name={figure.name}
        topic={heading}
        finding={finding}
        note={note ?? undefined}
        records={figure.records}
      >
        {more}
        {figure.draw?.()}
      </Chart>
    );
  });
  const pooling = poolingNote(findings);
  return (
    <>
      <Warnings warnings={pooling === undefined ? [] : [pooling]} />
      <div class="flow">{cards}</div>
    </>
  );
}
