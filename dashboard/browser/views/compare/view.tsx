import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useData, type ViewProps } from '../../api.js';
import { changed, href, navigate, setParam } from '../../location.js';
import { Button, Chips, Tabs } from '../../parts/fields.js';
import { Loaded, Notice, Warnings } from '../../parts/notice.js';
import { findListed, RunSelect } from '../../parts/run-menu.js';
import { type Balance, ranked } from '../balance/field.js';
import { RunChanges } from './changes.js';
import { Spreads } from './entrants.js';

const MOST_PICKS = 5;

const twoRuns = (run: string): string => href('/compare', { run, after: run });

export function CompareView(props: ViewProps): VNode {
  const { query, run } = props;
  const byRuns = query.has('after');
  const tabs = { Entrants: href('/compare', { run }), 'Two runs': twoRuns(run) };
  const switcher = <Tabs label="What to compare" tabs={Object.entries(tabs)} current={+byRuns} />;
  return byRuns ? (
    <TwoRuns {...props} switcher={switcher} />
  ) : (
    <SomeEntrants key={run} {...props} switcher={switcher} />
  );
}

function TwoRuns({ query, runs, switcher }: ViewProps & { switcher: VNode }): VNode {
  const after = query.get('after') ?? '';
  const before = query.get('before') ?? '';
  const earlier = useData('earlier', before === '' ? { run: after } : null);
  const suggested = earlier.busy ? undefined : earlier.data?.run;
  // Once in the address it stays, whatever is played meanwhile.
  useEffect(() => {
    if (suggested) navigate(changed({ before: suggested }), { replace: true });
  }, [suggested]);
  const offers = useData('offers', { run: after });
  const [old, now] = [before, after].map((reference) => findListed(runs, reference));
  const played = runs.filter((each) => each.games > 0 || each === old || each === now);
  const comparable = played.filter((each) => each === old || (each !== now && each.game === now?.game));
  const pickAfter = (run: string): void => {
    const picked = findListed(runs, run);
    const keeps = picked !== old && picked?.game === old?.game;
    navigate(changed({ run, after: run, before: keeps ? before : undefined }));
  };
  const openRules = (
    <p>
      <a class="button" href={href('/rules', { run: after })}>
        Open these rules
      </a>
    </p>
  );
  const content = (): VNode | null => {
    if (earlier.error !== undefined) return <Notice kind="error">{earlier.error}</Notice>;
    if (before === '' && suggested !== null) return null;
    if (before === '' || (old ?? before) === (now ?? after)) {
      return (
        <Notice kind="warning">
          {before === '' ? 'There is no earlier run of this game and mode.' : 'Before and After are the same run.'}{' '}
          {comparable.some((each) => each !== now) ? 'Pick another as Before, or make a second: ' : 'Make a second: '}
          <a href={href('/rules', { run: after })}>change a rule</a>, or{' '}
          <a href={href('/', { repeat: after })}>repeat this run with changes</a>.
        </Notice>
      );
    }
    const editable = !offers.busy && offers.data?.rules;
    return (
      <RunChanges before={before} after={after} nextStep={({ rules }) => editable && rules.length > 0 && openRules} />
    );
  };
  return (
    <>
      <div class="controls">
        {switcher}
        <RunSelect
          label="Before"
          runs={comparable}
          value={before}
          none={before === '' ? 'None' : undefined}
          onChange={setParam('before')}
        />
        <RunSelect label="After" runs={played} value={after} onChange={pickAfter} />
      </div>
      {content()}
    </>
  );
}

function SomeEntrants({ query, run, switcher }: ViewProps & { switcher: VNode }): VNode {
  return (
    <>
      <div class="controls">{switcher}</div>
      <Loaded from={useData('balance', { run })}>
        {(balance) =>
          balance.alike ? (
            <Notice kind="warning">
              {balance.verdict.balance} {balance.verdict.seats} <a href={twoRuns(run)}>Compare two runs</a> to see
              whether a change helps.
            </Notice>
          ) : (
            <Picks balance={balance} query={query} />
          )
        }
      </Loaded>
    </>
  );
}

function Picks({ balance, query }: { balance: Balance; query: URLSearchParams }): VNode {
  const field = ranked(balance.entrants);
  const labels = field.map(({ label }) => label);
  // An address with no entrants means the best and the worst, so one whose picks were cleared has to say so.
  const untouched = !query.has('entrant') && query.get('picks') !== 'none';
  const asked = untouched ? [labels[0], labels[labels.length - 1]] : query.getAll('entrant');
  const setPicks = (entrant: readonly string[]): void =>
    navigate(changed({ entrant, picks: entrant.length === 0 ? 'none' : undefined }), { replace: true });
  const picks = [...new Set(asked)].flatMap((label) => field.filter((each) => each.label === label));
  const missing = asked.filter((label) => label !== undefined && !labels.includes(label));
  const warnings = [...balance.warnings, ...missing.map((label) => `${label} did not play in this run.`)];
  if (field.length < 2) {
    return (
      <Notice kind="warning">
        A comparison needs two entrants. To try others, <a href={href('/', { repeat: balance.run })}>repeat this run</a>{' '}
        with them.
      </Notice>
    );
  }
  return (
    <>
      <Chips
        label="Pick two to five"
        choices={labels}
        value={picks.map(({ label }) => label)}
        most={MOST_PICKS}
        onChange={setPicks}
      />
      <div class="controls centred">
        <Button text="Clear picks" disabled={asked.length === 0} onClick={() => setPicks([])} />
        {picks.length < 2 && (
          <span class="hint">Pick {picks.length === 0 ? 'two entrants' : 'one more'} to compare.</span>
        )}
      </div>
      <Warnings warnings={warnings} />
      {picks.length >= 2 && <Spreads balance={balance} picks={picks} />}
    </>
  );
}
