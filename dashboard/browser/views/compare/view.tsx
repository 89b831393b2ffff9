import type { VNode } from 'preact';
import { useData, type ViewProps } from '../../api.js';
import { href, replaceParam, setParam } from '../../location.js';
import { Chips, findListed, RunSelect, Tabs } from '../../parts/fields.js';
import { Loaded, Notice, Warnings } from '../../parts/notice.js';
import { ranked } from '../balance/field.js';
import { RunChanges } from './changes.js';
import { Spreads } from './spreads.js';

const MOST_PICKS = 5;

export function CompareView(props: ViewProps): VNode {
  const { query, runs, run } = props;
  const byRuns = query.has('after');
  const current = findListed(runs, run);
  const other = runs.find((each) => each !== current && each.game === current?.game);
  const tabs = {
    'Stat spreads': href('/compare', { run }),
    'Two runs': href('/compare', { run, before: other?.run ?? run, after: run }),
  };
  const switcher = <Tabs label="What to compare" tabs={Object.entries(tabs)} current={+byRuns} />;
  return byRuns ? <TwoRuns {...props} switcher={switcher} /> : <SomeSpreads key={run} {...props} switcher={switcher} />;
}

function TwoRuns({ query, runs, switcher }: ViewProps & { switcher: VNode }): VNode {
  const after = query.get('after') ?? '';
  const before = query.get('before') ?? after;
  return (
    <>
      <div class="controls">
        {switcher}
        <RunSelect label="Before" runs={runs} value={before} onChange={setParam('before')} />
        <RunSelect label="After" runs={runs} value={after} onChange={setParam('after')} />
      </div>
      {before === after ? (
        <Notice kind="warning">
          Pick two different runs of one game. To make a second,{' '}
          <a href={href('/rules', { run: after })}>change a rule</a>.
        </Notice>
      ) : (
        <RunChanges before={before} after={after} />
      )}
    </>
  );
}

function SomeSpreads({ query, runs, run, switcher }: ViewProps & { switcher: VNode }): VNode {
  const loading = useData('balance', { run });
  return (
    <>
      <div class="controls">
        {switcher}
        <RunSelect runs={runs} value={run} />
      </div>
      <Loaded from={loading}>
        {(balance) => {
          if (balance.alike) {
            return (
              <Notice kind="warning">
                {balance.verdict.balance} {balance.verdict.seats}
              </Notice>
            );
          }
          const field = ranked(balance.entrants);
          const labels = field.map(({ label }) => label);
          // With none picked, the best and the worst.
          const asked = query.has('entrant') ? query.getAll('entrant') : [labels[0], labels[labels.length - 1]];
          const picks = [...new Set(asked)].flatMap((label) => field.filter((each) => each.label === label));
          const missing = asked.filter((label) => label !== undefined && !labels.includes(label));
          const warnings = [...balance.warnings, ...missing.map((label) => `${label} did not play in this run.`)];
          return (
            <>
              <Chips
                label="Pick two to five"
                choices={labels}
                value={picks.map(({ label }) => label)}
                most={MOST_PICKS}
                onChange={replaceParam('entrant', { run })}
              />{' '}
              <Warnings warnings={warnings} />
              {picks.length < 2 ? (
                <Notice kind="warning">
                  A comparison needs two entrants. To try others, <a href="/">start a run</a> with them.
                </Notice>
              ) : (
                <Spreads balance={balance} picks={picks} />
              )}
            </>
          );
        }}
      </Loaded>
    </>
  );
}
