// The Findings view: what needs attention, then the other findings, then those that found nothing.
import type { VNode } from 'preact';
import type { Attention } from '../../../../sim/reports/attention/concern.js';
import { furtherInWords, NOTHING_FOUND } from '../../../../sim/reports/attention/wording.js';
import type { FindingName, Findings } from '../../../../sim/reports/findings/findings.js';
import { poolingNote } from '../../../../sim/reports/findings/outline.js';
import { explainerOf } from '../../../../sim/reports/terms.js';
import { Headline } from '../../parts/notice.js';
import type { Balance, BalanceProps } from '../balance/field.js';
import { setting, topicOf, VerdictHeadline } from '../balance/report.js';
import { FindingCard } from '../findings.js';
import { ConcernCard } from './concern.js';
import { type FindingsProps, StandingSteps } from './steps.js';

const Hint = ({ text }: { text: string }): VNode | null => (text === '' ? null : <p class="hint">{text}</p>);

/** The whole view but for its filters and footer. An exported report starts with it, and gives the words that follow. */
export function FindingsReport({ following = [], ...props }: FindingsProps & { following?: readonly string[] }): VNode {
  const { balance } = props;
  const { attention, findings } = balance;
  if (attention === null || findings === null) return <VerdictHeadline balance={balance} withSeats />;
  const { headline, concerns, steps, found, empty } = attention;
  const said = [...furtherInWords(attention), ...attention.sentences];
  const wordsOf = (names: readonly FindingName[]): string[] =>
    names.flatMap((name) => [...findings[name].sentences, findings[name].note ?? '']);

  // In the order read.
  const explain = explainerOf(balance);
  const ofConcerns = concerns.map((each) => explain(each.headline, ...each.sentences, each.note, each.chart.measure));
  const [ofSaid, ofFound, ofFollowing] = [said, wordsOf(found), following].map((words) => explain(...words));
  const ofEmpty = explain(...empty.flatMap((name) => findings[name].sentences));
  return (
    <>
      <Headline topic={topicOf(balance)} title={headline} warnings={balance.warnings}>
        <p>{setting(balance)}</p>
        {balance.repeats && <p>{balance.repeats}</p>}
      </Headline>
      {concerns.length > 0 && (
        <ol class="concerns">
          {concerns.map((concern, place) => (
            <ConcernCard
              key={concern.kind}
              {...props}
              concern={concern}
              rank={place + 1}
              meanings={ofConcerns[place]}
            />
          ))}
        </ol>
      )}
      {said.length > 0 && (
        <section class={concerns.length === 0 ? 'card limits' : 'limits'}>
          {said.map((sentence) => (
            <p key={sentence}>{sentence}</p>
          ))}
          <Hint text={ofSaid} />
        </section>
      )}
      <StandingSteps {...props} steps={steps} />
      <OtherFindings {...props} attention={attention} findings={findings} meanings={ofFound} />
      <FoundNothing names={empty} findings={findings} meanings={ofEmpty} />
      <Hint text={ofFollowing} />
    </>
  );
}

function filterNote({ filter: { strategy, opponent } }: Balance): string | undefined {
  if (!strategy || opponent) return undefined;
  return `These findings compare the entrants that play ${strategy}, and leave out their games against the rest of the field.`;
}

interface ListProps {
  readonly findings: Findings;
  /** Of any words that the page uses here for the first time. */
  readonly meanings: string;
}

function OtherFindings({
  attention,
  meanings,
  ...props
}: BalanceProps & ListProps & { attention: Attention }): VNode | null {
  const { found, concerns } = attention;
  if (found.length === 0) return null;
  const notes = [filterNote(props.balance), poolingNote(props.findings, props.balance.alike), meanings];
  const isDrawn = (name: FindingName): boolean => concerns.some(({ finding }) => finding === name);
  return (
    <section class="stack other-findings">
      <h2>Also found</h2>
      <Hint text={notes.filter(Boolean).join(' ')} />
      <div class="flow">
        {found.map((name) => (
          <FindingCard key={name} name={name} wordsOnly={isDrawn(name)} {...props} />
        ))}
      </div>
    </section>
  );
}

function FoundNothing({ names, findings, meanings }: ListProps & { names: readonly FindingName[] }): VNode | null {
  if (names.length === 0) return null;
  return (
    <details class="found-nothing">
      <summary>
        {NOTHING_FOUND} ({names.length})
      </summary>
      <dl>
        {names.map((name) => (
          <div key={name} data-finding={name}>
            <dt>{findings[name].heading}</dt>
            <dd>{findings[name].sentences.join(' ')}</dd>
          </div>
        ))}
      </dl>
      <Hint text={meanings} />
    </details>
  );
}
