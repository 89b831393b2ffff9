import type { VNode } from 'preact';
import { titleOf } from '../../../../sim/analysis/format.js';
import type { StudySummary } from '../../../../sim/analysis/studies/history.js';
import { post, useData } from '../../api.js';
import { href, navigate } from '../../location.js';
import { useJob } from '../../parts/job-progress.js';
import { Loaded, Notice } from '../../parts/notice.js';
import type { ViewProps } from '../../view.js';
import { dateAndTime } from '../../words.js';
import { StudyForm } from './form.js';
import type { StudyPage } from './kind.js';
import { STUDY_PAGES } from './pages.js';
import { StoredStudy } from './stored-study.js';

const POLL_MILLISECONDS = 3000;

export function StudiesView(props: ViewProps): VNode {
  const { query } = props;
  const study = query.get('study');
  // An id names its kind.
  const kind = study?.split('-')[2] ?? query.get('kind') ?? STUDY_PAGES[0]?.kind;
  const page = STUDY_PAGES.find((each) => each.kind === kind);
  return (
    <>
      <div class="controls">
        <nav class="switch" aria-label="Kinds of study">
          {STUDY_PAGES.map((each) => (
            <a
              key={each.kind}
              href={href('/studies', { kind: each.kind, run: query.get('run') })}
              aria-current={each === page ? 'true' : undefined}
            >
              {each.title}
            </a>
          ))}
        </nav>
      </div>
      {page === undefined ? (
        <Notice kind="error">There is no study “{study ?? kind}”.</Notice>
      ) : study === null ? (
        <KindOfStudy key={page.kind} {...props} page={page} />
      ) : (
        <StoredStudy key={study} id={study} page={page} query={query} />
      )}
    </>
  );
}

function KindOfStudy({ page, games, runs, query }: ViewProps & { page: StudyPage }): VNode {
  const listed = useData('studies', { kind: page.kind }, POLL_MILLISECONDS);
  const job = useJob((_, { study }) => navigate(href('/studies', { study })));
  const start = (request: object): void => {
    scrollTo(0, 0);
    job.start(() => post('study', request));
  };
  return (
    <>
      {job.status}
      <div class="split form-beside">
        <section class="card">
          <h1>{page.question}</h1>
          <p class="muted">{page.about}</p>
          <Loaded from={listed}>
            {(studies) =>
              studies.length === 0 ? (
                <p class="hint">There are none yet. Start one here, or with “sim {page.kind}”.</p>
              ) : (
                <ul class="found" aria-label="Stored studies">
                  {studies.map((each) => (
                    <Listed key={each.study} summary={each} />
                  ))}
                </ul>
              )
            }
          </Loaded>
        </section>
        <StudyForm page={page} games={games} runs={runs} run={query.get('run') ?? ''} busy={job.busy} onStart={start} />
      </div>
    </>
  );
}

function Listed({ summary }: { summary: StudySummary }): VNode {
  return (
    <li>
      {'problem' in summary ? (
        <Notice kind="error">{summary.problem}</Notice>
      ) : (
        <a href={href('/studies', { study: summary.study })}>
          <strong>{titleOf(summary.title, summary.mode)}</strong>{' '}
          <span class="muted">{dateAndTime(summary.created)}</span>
          <br />
          {summary.verdict}
        </a>
      )}
    </li>
  );
}
