import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { withCommas } from '../../../../sim/base/numbers.js';
import type { ViewProps } from '../../api.js';
import { Button } from '../../parts/fields.js';
import { runNames } from '../../parts/run-menu.js';
import { DamagedRow, gameOf, type RowActions, RunRow } from './rows.js';

/** A longer list gets a search field. */
const FEW = 8;
const SHOWN_AT_A_TIME = 25;

type Listed = ViewProps['runs' | 'damaged'][number];
type Edit = { readonly name: string | null } | 'removed';

/** What was renamed or removed here, laid over the server's list until that has caught up. */
function useEdits(listed: readonly Listed[]) {
  const [edits, setEdits] = useState<ReadonlyMap<string, Edit>>(new Map());
  const awaited = [...edits].filter(([id, edit]) =>
    listed.some(({ run, name }) => run === id && (edit === 'removed' || edit.name !== name)),
  );
  useEffect(() => {
    if (awaited.length < edits.size) setEdits(new Map(awaited));
  });
  return {
    edit: (run: string, edit: Edit): void => setEdits((old) => new Map(old).set(run, edit)),
    edited: <Run extends Listed>(runs: readonly Run[]): Run[] =>
      runs.flatMap((each) => {
        const edit = edits.get(each.run);
        return edit === 'removed' ? [] : { ...each, ...edit };
      }),
  };
}

export function RunList(props: Pick<ViewProps, 'runs' | 'games'> & Partial<Pick<ViewProps, 'damaged'>>): VNode {
  const { games, damaged: allDamaged = [] } = props;
  const { edit, edited } = useEdits([...props.runs, ...allDamaged]);
  const [search, setSearch] = useState('');
  const [most, setMost] = useState(SHOWN_AT_A_TIME);
  const [runs, damaged] = [edited(props.runs), edited(allDamaged)];
  const names = runNames(runs);

  const words = search.toLowerCase().split(/\s+/);
  const matches = (...texts: (string | null)[]): boolean =>
    words.every((word) => texts.some((text) => text?.toLowerCase().includes(word)));
  const found = runs.filter((each) =>
    matches(each.name, each.run, gameOf(each, games), ...each.strategies, ...each.firstChanges),
  );
  const foundDamaged = damaged.filter(({ name, run }) => matches(name, run, 'damaged'));
  const actionsOn = ({ run }: Listed): RowActions => ({
    onRenamed: (name) => edit(run, { name }),
    onRemoved: () => edit(run, 'removed'),
  });

  return (
    <section class="card run-list">
      <div class="controls centred">
        <h2>Runs</h2>
        {(runs.length > FEW || search !== '') && (
          <input
            type="search"
            aria-label="Find a run"
            placeholder={`Find among ${withCommas(runs.length)} runs`}
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
      </div>
      <ul>
        {found.slice(0, most).map((each) => (
          <RunRow
            key={each.run}
            run={each}
            title={names.get(each.run) ?? each.run}
            games={games}
            {...actionsOn(each)}
          />
        ))}
        {foundDamaged.map((each) => (
          <DamagedRow key={each.run} run={each} {...actionsOn(each)} />
        ))}
      </ul>
      {found.length + foundDamaged.length === 0 && (
        <p class="muted">
          {search === '' ? 'There are no runs.' : 'No run has those words in its name, game or strategies.'}
        </p>
      )}
      {found.length > most && (
        <Button
          text={`Show more (${withCommas(found.length - most)} older)`}
          onClick={() => setMost(most + 2 * SHOWN_AT_A_TIME)}
        />
      )}
    </section>
  );
}
