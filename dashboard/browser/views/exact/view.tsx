import type { VNode } from 'preact';
import { withCommas } from '../../../../sim/base/numbers.js';
import { capitalised, titleOf } from '../../../../sim/reports/format.js';
import { type Data, useData, type ViewProps } from '../../api.js';
import { href } from '../../location.js';
import { Loaded } from '../../parts/notice.js';
import type { Balance } from '../balance/field.js';
import { RunFooter } from '../balance/report.js';
import { FieldOdds } from './field.js';
import { Matchup } from './matchup.js';
import { solvedIn, useSolving } from './solving.js';

export function ExactView({ query, run }: ViewProps): VNode {
  const balance = useData('balance', { run });
  return <Loaded from={balance}>{(data) => <Exact key={data.run} balance={data} query={query} />}</Loaded>;
}

function Exact({ balance, query }: { balance: Balance; query: URLSearchParams }): VNode {
  const { known, control } = useSolving(balance.run);
  return (
    <Loaded from={known}>
      {(data) => {
        if (data.fault !== null) return <Refusal balance={balance} fault={data.fault} />;
        const [whole, only] = [solvedIn(data, balance), data.matchups === 1];
        return (
          <>
            {whole === undefined ? (
              <Offer {...data} control={control('Solve')} />
            ) : (
              <FieldOdds {...whole} balance={balance}>
                {!whole.asPlayed && control('Solve for this run’s strategies')}
              </FieldOdds>
            )}
            {(whole !== undefined || !only) && (
              <Matchup balance={balance} query={query} seats={data.seats} whole={whole} only={only} />
            )}
            {whole && <RunFooter balance={balance} />}
          </>
        );
      }}
    </Loaded>
  );
}

function Offer({ matchups, tooMany, control }: Data<'exact'> & { control: VNode }): VNode {
  const whole = `The solver follows every roll and choice of this run’s ${matchups === 1 ? 'matchup' : `${withCommas(matchups)} matchups`}, and keeps what it finds.`;
  return (
    <section class="card welcome unsolved">
      <h1>What are the true odds?</h1>
      <p class="muted">
        {tooMany
          ? `This run has ${withCommas(matchups)} matchups, too many to solve together. Pick any one below.`
          : `${whole}${matchups > 1 ? ' A large field can take minutes; for one matchup alone, pick it below.' : ''}`}
      </p>
      {!tooMany && control}
    </section>
  );
}

function Refusal({ balance: { run, description, mode }, fault }: { balance: Balance; fault: string }): VNode {
  return (
    <section class="card welcome">
      <h1>{titleOf(description.title, mode)} cannot be solved</h1>
      <p class="muted">
        Exact odds are for games of one or two seats, with no hidden picks and few enough positions. The{' '}
        <a href={href('/balance', { run })}>simulated odds</a> hold all the same.
      </p>
      <p class="hint">{capitalised(fault.replace(/^cannot solve this game: /, ''))}.</p>
    </section>
  );
}
