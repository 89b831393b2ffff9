import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { shellWord } from '../../../../sim/base/words.js';
import { counted, titleOf } from '../../../../sim/reports/format.js';
import { listsIn } from '../../../../sim/studies/command.js';
import type { Study, StudySummary } from '../../../../sim/studies/study.js';
import { useData, type ViewProps } from '../../api.js';
import { href, navigate, type Params } from '../../location.js';
import { Headline, Loaded, Notice } from '../../parts/notice.js';
import { RemoveButton } from '../../parts/remove-button.js';
import { ChosenRun } from '../../parts/run-menu.js';
import { DownloadsOf } from '../../parts/table.js';
import { dateAndTime } from '../../words.js';
import { StudyForm } from './form.js';
import { STUDY_PAGES } from './kinds.js';
import type { StudyPage } from './page.js';

const POLL_MILLISECONDS = 3000;

export function StudiesView(props: ViewProps): VNode {
  const { query, run } = props;
  const study = query.get('study');
  // An id names its kind.
  const kind = study?.split('-')[2] ?? query.get('kind') ?? STUDY_PAGES[0].command.name;
  const page = STUDY_PAGES.find(({ command }) => command.name === kind);
  const carried = { run, strategy: query.get('strategy'), opponent: query.get('opponent') };
  if (page === undefined) return <Notice kind="error">There is no study “{study ?? kind}”.</Notice>;
  if (study !== null) return <StoredStudy key={study} id={study} page={page} query={query} carried={carried} />;
  return (
    <>
      <StudyForm key={kind} {...props} page={page} />
      <StoredStudies kind={kind} carried={carried} />
    </>
  );
}

function StoredStudies({ kind, carried }: { kind: string; carried: Params }): VNode | null {
  const { data: studies = [], busy, reload } = useData('studies', { kind }, POLL_MILLISECONDS);
  const item = (each: StudySummary): VNode => {
    const name = 'problem' in each ? each.study : `${titleOf(each.title, each.mode)}, ${dateAndTime(each.created)}`;
    return (
      <li key={each.study}>
        {'problem' in each ? (
          <Notice kind="error">{each.problem}</Notice>
        ) : (
          <a href={href('/studies', { study: each.study, ...carried })}>
            <strong>{name}</strong>
            <br />
            {each.verdict}
          </a>
        )}
        <RemoveButton what={{ study: each.study }} name={name} onRemoved={reload} />
      </li>
    );
  };
  if (busy || studies.length === 0) return null;
  return (
    <section class="card">
      <h2>Earlier answers</h2>
      <ul class="found studies" aria-label="Stored studies">
        {studies.map(item)}
      </ul>
    </section>
  );
}

function StoredStudy({
  id,
  page,
  query,
  carried,
}: {
  id: string;
  page: StudyPage;
  query: URLSearchParams;
  carried: Params;
}): VNode {
  const chosen = useContext(ChosenRun);
  const formFor = ({ game, mode }: Study, lists: Params = {}): string =>
    href('/studies', { kind: page.command.name, ...(chosen?.game === game ? carried : { game, mode }), ...lists });
  return (
    <Loaded from={useData('study', { study: id })}>
      {(study) => (
        <DownloadsOf.Provider value={`${study.game}-${id}`}>
          <Headline topic={titleOf(study.title, study.mode)} title={study.verdict} warnings={study.warnings}>
            <p>
              {counted(study.gamesPlayed, study.noun)} on {dateAndTime(study.created)}, with seed {study.seed}
              {study.ruleChanges.length > 0 &&
                `, starting from rules that differ from the game's defaults in ${counted(study.ruleChanges.length, ['value', 'values'])}`}
              .
            </p>
          </Headline>
          <page.Figures study={study} query={query} />
          <div class="controls centred">
            <a class="button" href={formFor(study, listsIn(page.command, study.command))}>
              Ask again, with changes
            </a>
            <RemoveButton
              what={{ study: id }}
              name={study.verdict}
              onRemoved={() => navigate(formFor(study), { replace: true })}
            />
          </div>
          <details>
            <summary class="hint">The same, from a terminal</summary>
            <pre class="command">{['sim', ...study.command].map(shellWord).join(' ')}</pre>
          </details>
          {study.caveat && <footer>{study.caveat}</footer>}
        </DownloadsOf.Provider>
      )}
    </Loaded>
  );
}
