// Each kind of study: its question, and the fields of its form.
import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { BEST_COMMAND } from '../../../../sim/studies/best/command.js';
import { COMPARE_COMMAND } from '../../../../sim/studies/compare/command.js';
import { ROBUST_COMMAND, USUAL_MIXES } from '../../../../sim/studies/robust/command.js';
import { SWEEP_COMMAND } from '../../../../sim/studies/sweep/command.js';
import { TUNE_COMMAND } from '../../../../sim/studies/tune/command.js';
import { WORTH_COMMAND } from '../../../../sim/studies/worth/command.js';
import { DEFINITION } from '../../../../sim/studies/worth/result.js';
import { inPageWords } from '../../../page-words.js';
import { type Answer, post, useAction, useAnswer } from '../../api.js';
import { Fault, Message } from '../../forms/faults.js';
import { Entry } from '../../forms/inputs.js';
import { type Key, KeyRows, rulesKeys, splitLine } from '../../forms/keys.js';
import { TargetRows } from '../../forms/target-rows.js';
import { Button, Chips, Select } from '../../parts/fields.js';
import { BestFigures } from './best.js';
import { CompareFigures } from './compare.js';
import { type FieldsProps, type StudyPage, studyPage } from './page.js';
import { RobustFigures } from './robust.js';
import { SweepFigures } from './sweep.js';
import { TuneFigures } from './tune.js';
import { WorthFigures } from './worth.js';

type Subject = Answer<'subject'>;

const Part = ({ title, children }: { title: string; children: ComponentChildren }): VNode => (
  <section class="part" aria-label={title}>
    <h3>{title}</h3>
    {children}
  </section>
);

/** A rules key comes before anything else of its name, which then takes a prefix. */
const unshadowed = ({ values }: Subject, prefix: string, key: string): string =>
  values.some((each) => each.key === key) ? `${prefix}.${key}` : key;

const statKeys = ({ stats }: Subject): Key[] =>
  stats.map(({ key, min, max }) => ({ key, group: 'Stats', value: min, range: `${min}..${max}` }));

const parameterKeys = (subject: Subject): Key[] =>
  subject.parameters.map(({ key, usual }) => ({
    key: unshadowed(subject, 'strategy', key),
    group: 'Strategies',
    value: usual,
  }));

/** A campaign has no worths. */
const useOptions = ({ source, subject }: Pick<FieldsProps, 'source' | 'subject'>): Answer<'options'> | undefined =>
  useAnswer('options', subject.description.titles === undefined ? source : null).data;

function CompareFields(props: FieldsProps<typeof COMPARE_COMMAND>): VNode {
  const { game, subject, list } = props;
  const [variant, worth] = [list('toRules'), list('worth')];
  const { tables = [], options = [] } = useOptions(props) ?? {};
  const wholes = [
    ['every', 'Every option'] as const,
    ...tables.map((table) => [`${table}.*`, `Each of ${table}`] as const),
  ];
  const others = worth.lines.filter((line) => !wholes.some(([name]) => name === line));
  return (
    <>
      <Part title="The edit">
        <KeyRows of="toSet" noun="change" keys={rulesKeys(subject)} {...list('toSet')}>
          {game !== undefined && game.variants.length > 0 && (
            <div class="bare">
              <Select
                label="Or a variant"
                none="Or a variant…"
                choices={game.variants}
                value={variant.lines[0] ?? ''}
                onChange={(name) => variant.onChange([name].filter(Boolean))}
              />
            </div>
          )}
        </KeyRows>
      </Part>
      {options.length > 0 && (
        <Chips
          label="Also compare what these are worth"
          choices={[...wholes, ...new Set([...options, ...others])]}
          value={worth.lines}
          onChange={worth.onChange}
        />
      )}
    </>
  );
}

function SweepFields({ subject, list }: FieldsProps<typeof SWEEP_COMMAND>): VNode {
  const { seats, stats } = subject;
  const [vary, pay] = [list('vary'), list('pay')];
  const ofStats = statKeys(subject).map((stat) => ({ ...stat, key: unshadowed(subject, 'stat', stat.key) }));
  const players = {
    key: unshadowed(subject, 'game', 'seats'),
    group: 'The number of players',
    value: seats.now,
    range: `${seats.min}..${seats.max}`,
  };
  const keys = rulesKeys(subject, [...ofStats, ...(seats.min < seats.max ? [players] : []), ...parameterKeys(subject)]);
  const variesStat = vary.lines.some((line) => ofStats.some(({ key }) => key === splitLine(line)[0]));
  return (
    <Part title="What to sweep: one value for a curve, or two for a heatmap">
      <KeyRows of="vary" noun="value" keys={keys} ranges="plain" most={2} {...vary}>
        {(variesStat || pay.lines.length > 0) && (
          <Select
            label="Each point is paid for with"
            none="Nothing"
            choices={stats.map(({ key }) => key)}
            value={pay.lines[0] ?? ''}
            onChange={(stat) => pay.onChange([stat].filter(Boolean))}
          />
        )}
      </KeyRows>
      <Fault of="pay" />
    </Part>
  );
}

function TuneFields(props: FieldsProps<typeof TUNE_COMMAND>): VNode {
  const { source, subject, list } = props;
  const [targets, vary] = [list('targets'), list('vary')];
  const suggesting = useAction<Answer<'suggestions'>>();
  const suggest = (): unknown => suggesting.run(() => post('suggestions', source));
  useEffect(() => props.onBusy(suggesting.busy), [suggesting.busy]);
  // Whoever comes with a target and no keys is given some to start from.
  useEffect(() => {
    if (targets.lines.length > 0 && vary.lines.length === 0) suggest();
  }, [targets.lines.length > 0]);
  useEffect(() => {
    const listed = vary.lines.map((line) => splitLine(line)[0]);
    if (suggesting.data)
      vary.onChange([...vary.lines, ...suggesting.data.lines.filter((line) => !listed.includes(splitLine(line)[0]))]);
  }, [suggesting.data]);
  return (
    <>
      <Part title="What should be true">
        <TargetRows subject={subject} worths={useOptions(props)} {...targets} />
      </Part>
      <Part title="What may change">
        <KeyRows of="vary" noun="value" keys={rulesKeys(subject, parameterKeys(subject))} ranges="everyRow" {...vary}>
          <Button
            text={suggesting.busy ? 'Trying values…' : 'Suggest values'}
            disabled={suggesting.busy}
            onClick={suggest}
          />
        </KeyRows>
        <Message words={suggesting.error && inPageWords(suggesting.error)} class="file-fault" />
        {suggesting.data && (
          <p class="hint" role="status">
            {suggesting.data.lines.length === 0
              ? 'No single number made a difference in a short trial. Pick a column of a table, or a value of your own.'
              : 'We suggest single numbers that change how these games go, and any costs. Remove those that must stay as they are.'}
            {suggesting.data.untried > 0 && ` There was no time to try ${suggesting.data.untried} more.`}
          </p>
        )}
      </Part>
    </>
  );
}

function BestFields({ subject, text, list }: FieldsProps<typeof BEST_COMMAND>): VNode {
  const traits = subject.traits.map(({ key, values }) => ({
    key,
    group: 'Traits',
    value: values[0],
    choices: values,
    range: JSON.stringify(values[0]),
  }));
  const { min, max } = subject.teamSize;
  return (
    <Part title="Only builds with">
      <KeyRows
        of="only"
        noun="limit"
        keys={rulesKeys({ values: [], tables: [] }, [...statKeys(subject), ...traits])}
        ranges="plain"
        {...list('only')}
      />
      <div class="controls top-aligned">
        <Entry of="top" label="Winners" hint="5" {...text('top')} />
        {(min < max || text('teamSize').value !== '') && (
          <Entry of="teamSize" label="Team size" hint={`${min} to ${max}`} {...text('teamSize')} />
        )}
      </div>
    </Part>
  );
}

export const STUDY_PAGES: readonly StudyPage[] = [
  studyPage({
    command: COMPARE_COMMAND,
    question: 'Did my edit help?',
    about: 'Plays the same games before and after a change to the rules, and tests what moved.',
    action: 'Test the edit',
    games: { label: 'Games a side' },
    Fields: CompareFields,
    Figures: CompareFigures,
  }),
  studyPage({
    command: SWEEP_COMMAND,
    question: 'What does this number do?',
    about: 'Plays every value of one or two rules keys, stats or strategy parameters, and draws the results.',
    action: 'Sweep',
    games: { label: 'Games a cell' },
    Fields: SweepFields,
    Figures: SweepFigures,
  }),
  studyPage({
    command: WORTH_COMMAND,
    question: 'What is each move and card worth?',
    about: DEFINITION,
    action: 'Measure worths',
    games: { label: 'Games', hint: 'for ±0.9 points' },
    Figures: WorthFigures,
  }),
  studyPage({
    command: ROBUST_COMMAND,
    question: 'Which findings survive other readings?',
    about:
      "Flips each ruling and moves each value that is marked as ours, never the author's, and asks again who wins.",
    action: 'Try other readings',
    games: { label: 'Most games a reading' },
    Fields: ({ text }) => (
      <Entry
        of="mixes"
        label="Readings that move several values at once"
        hint={String(USUAL_MIXES)}
        {...text('mixes')}
      />
    ),
    Figures: RobustFigures,
  }),
  studyPage({
    command: TUNE_COMMAND,
    question: 'What is the least change that would meet my targets?',
    about:
      'It searches the values that you let change, confirms what it finds on fresh games, and gives you a rules file.',
    action: 'Find a fix',
    games: { label: 'Most games' },
    Fields: TuneFields,
    Figures: TuneFigures,
  }),
  studyPage({
    command: BEST_COMMAND,
    question: 'What is the strongest build?',
    about:
      'It races legal builds or teams against the entrants, or their opponents, and retests the winners on fresh games.',
    action: 'Find the best',
    games: { label: 'Games in all' },
    Fields: BestFields,
    Figures: BestFigures,
  }),
];
