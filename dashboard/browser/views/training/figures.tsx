// All that `sim train` prints, with charts.
import type { VNode } from 'preact';
import { counted, percent, percentWithRange } from '../../../../sim/reports/format.js';
import {
  changesHeading,
  gamesInWords,
  HEADINGS,
  notPerfectInWords,
  signedPoints,
  withPlaces,
} from '../../../../sim/training/headings.js';
import type { Training } from '../../../../sim/training/result.js';
import { type Bar, Bars, shareBar } from '../../charts/bars.js';
import { Chart } from '../../charts/drawing.js';
import { COLOUR, pointsTick } from '../../charts/style.js';
import { bothEnds, leftOut } from '../balance/field.js';

const MOST_OPTIONS = 12;

interface Props {
  readonly training: Training;
}

export function TrainingFigures({ training }: Props): VNode {
  const { conclusions, isBroken, seats, instead, ranking } = training;
  return (
    <>
      <div class="grid">
        <Sentences topic={HEADINGS.broken} sentences={conclusions.broken} alarming={isBroken} />
        <Sentences topic={changesHeading(training)} sentences={conclusions.changes} />
      </div>
      <div class="split training-figures">
        <div class="stack">
          {seats > 1 && <Against training={training} />}
          {instead.length > 1 && <Instead training={training} />}
          {ranking.length > 0 && <Habits training={training} />}
        </div>
        {ranking.length > 0 ? <Ranking training={training} /> : <Habits training={training} />}
      </div>
    </>
  );
}

function Sentences({
  topic,
  sentences,
  alarming,
}: {
  topic: string;
  sentences: readonly string[];
  alarming?: boolean;
}): VNode {
  return (
    <section class={alarming ? 'card alarming' : 'card'} aria-label={topic}>
      <span class="topic">{topic}</span>
      <h2>{sentences[0]}</h2>
      <Rest sentences={sentences} />
    </section>
  );
}

/** The first sentence is the card's title. */
const Rest = ({ sentences }: { sentences: readonly string[] }): VNode[] =>
  sentences.slice(1).map((sentence) => <p key={sentence}>{sentence}</p>);

const scoreRecord = ({ strategy, score, low, high, games }: Training['against'][number]) => ({
  strategy,
  score,
  low,
  high,
  games,
});

const strategyBar = (each: Training['against'][number], training: Training): Bar =>
  shareBar(each.strategy, each.score, each, ` over ${gamesInWords(each, training)}`);

function Against({ training }: Props): VNode {
  const { against, instead, usual, seats } = training;
  const [[main], [par]] = [against, instead];
  const bars = against.map((each) => ({ ...strategyBar(each, training), ...(each === main && { mark: par.score }) }));
  const notes = [
    `Each strategy plays ${seats === 2 ? 'the other seat' : 'all the other seats'}. ◆ is what ${usual} scores in the learner’s place.`,
    ...against.flatMap((each) =>
      each.among ? `Against ${each.strategy} it played ${gamesInWords(each, training)}.` : [],
    ),
    notPerfectInWords(training),
  ];
  return (
    <Chart
      name="learned-against"
      topic={HEADINGS.against}
      finding={`It scores ${percentWithRange(main.score, main)} against ${main.strategy}`}
      note={notes.join(' ')}
      records={against.map(scoreRecord)}
    >
      <Bars bars={bars} axis="The learner’s score" reach={[1]} />
    </Chart>
  );
}

function Instead({ training }: Props): VNode {
  const { against, instead, usual } = training;
  const learner = { ...against[0], strategy: 'the learner' };
  const rows = [learner, ...instead];
  const bars = rows.map((each) => ({
    ...strategyBar(each, training),
    colour: each === learner ? undefined : COLOUR.neutral,
  }));
  return (
    <Chart
      name="learned-instead"
      topic={HEADINGS.instead}
      finding={`It scores ${percent(learner.score)}, and ${usual} ${percent(instead[0].score)}`}
      records={rows.map(scoreRecord)}
    >
      <Bars bars={bars} axis="Score" reach={[1]} />
    </Chart>
  );
}

function Habits({ training: { habits, conclusions, usual } }: Props): VNode {
  const { options } = habits;
  if (options.length === 0) return <Sentences topic={HEADINGS.habits} sentences={conclusions.habits} />;
  const bars = options.slice(0, MOST_OPTIONS).map((each) => ({
    label: each.option,
    value: each.learned,
    low: null,
    high: null,
    mark: each.usual,
    text: `${percent(each.usual, 0)} → ${percent(each.learned, 0)} ${each.differs ? '●' : '○'}`,
    tip: `${each.option}\nThe learner takes it ${percent(each.learned)} of the time, and ${usual} ${percent(each.usual)}\nOffered in ${counted(each.offered, ['decision', 'decisions'])}`,
    colour: each.differs ? undefined : COLOUR.neutral,
  }));
  const more = options.length > MOST_OPTIONS ? ` The table has all ${options.length} options.` : '';
  return (
    <Chart
      name="learned-habits"
      topic={HEADINGS.habits}
      finding={conclusions.habits[0]}
      note={`Bars are the learner, and ◆ is ${usual} in the same positions. ● differs beyond noise, and by 5 points or more (our threshold). One game’s decisions hang together, so these have no intervals.${more}`}
      records={options.map(({ option, offered, learned, usual, differs }) => ({
        option,
        offered,
        learned,
        usual,
        differs,
      }))}
      columns={{
        offered: { heading: 'Times offered' },
        learned: { heading: 'The learner takes it', unit: 'share' },
        usual: { heading: `${usual} takes it`, unit: 'share' },
      }}
    >
      <Rest sentences={conclusions.habits} />
      <Bars bars={bars} axis="Taken, when offered" reach={[1]} />
    </Chart>
  );
}

function Ranking({ training: { ranking, usual } }: Props): VNode {
  const shifts = withPlaces(ranking);
  const bars = bothEnds(shifts).map((each) => {
    const scores = `${percent(each.usual)} → ${percent(each.learned)}`;
    const change = `${signedPoints(each.change)} points (${signedPoints(each.low)} to ${signedPoints(each.high)})`;
    return {
      ...each,
      value: each.change,
      text: `${scores} ${each.significant ? '●' : '○'}`,
      tip: `${each.label}: ${scores}\n${change}\nPlace ${each.usualPlace} as ${usual}, and ${each.place} as learned`,
      colour: each.significant ? undefined : COLOUR.neutral,
    };
  });
  return (
    <Chart
      name="learned-ranking"
      topic="The ranking"
      finding={`${shifts.filter(({ significant }) => significant).length} of ${shifts.length} scores change beyond noise`}
      note={`Each entrant’s score as ${usual}, then as learned, from the best under learned play. ● is a change beyond noise.${leftOut(shifts)}`}
      records={shifts.map(({ place, label, learned, usual, usualPlace, change, low, high, significant }) => ({
        place,
        label,
        learned,
        usual,
        usualPlace,
        change,
        low,
        high,
        significant,
      }))}
      columns={{
        learned: { heading: 'As learned', unit: 'share' },
        usual: { heading: `As ${usual}`, unit: 'share' },
        usualPlace: { heading: `Place as ${usual}` },
        change: { heading: 'Change, in points', unit: 'points' },
      }}
    >
      <Bars bars={bars} axis="Change in score, in points" reach={[-0.02, 0.02]} tick={pointsTick} />
    </Chart>
  );
}
