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

/**
 * The whole view but for its filters and footer. An exported report starts with it, and gives the words that follow.
 */
export function FindingsReport({ following = [], ...props }: FindingsProps & { following?: readonly string[] }): VNode {
  const { balance } = props;
  const { attention, findings } = balance;
  if (attention === null || findings === null) return <VerdictHeadline balance={balance} withSeats />;
  const { headline, concerns, steps, found, empty } = attention;
  const said = [...furtherInWords(attention), ...attention.sentences];

  // In the order read.
  const explain = explainerOf(balance);
  const ofConcerns = concerns.map((each) => explain(each.headline, ...each.sentences, each.note, each.chart.measure));
  const ofSaid = explain(...said);
  const ofFound = found.map((name) => explain(...findings[name].sentences, findings[name].note ?? ''));
  const ofFollowing = explain(...following);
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

interface OthersProps extends BalanceProps {
  readonly attention: Attention;
  readonly findings: Findings;
  /** For each, of any words that the page uses there for the first time. */
  readonly meanings: readonly string[];
}

function OtherFindings({ attention, meanings, ...props }: OthersProps): VNode | null {
  const { found, concerns } = attention;
  if (found.length === 0) return null;
  const notes = [filterNote(props.balance), poolingNote(props.findings, props.balance.alike)];
  const isDrawn = (name: FindingName): boolean => concerns.some(({ finding }) => finding === name);
  return (
    <section class="stack other-findings">
      <h2>Also found</h2>
      <Hint text={notes.filter(Boolean).join(' ')} />
      <div class="flow">
        {found.map((name, place) => (
          <FindingCard key={name} name={name} wordsOnly={isDrawn(name)} meanings={meanings[place]} {...props} />
        ))}
      </div>
    </section>
  );
}

interface NothingProps {
  readonly names: readonly FindingName[];
  readonly findings: Findings;
  readonly meanings: string;
}

function FoundNothing({ names, findings, meanings }: NothingProps): VNode | null {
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
