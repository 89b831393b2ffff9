import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { shellWord } from '../../../../sim/base/words.js';
import { counted, titleOf } from '../../../../sim/reports/format.js';
import type { StudySummary } from '../../../../sim/studies/study.js';
import { post, useData, type ViewProps } from '../../api.js';
import { href } from '../../location.js';
import { Button, Select, Tabs } from '../../parts/fields.js';
import { type JobStarter, useJob } from '../../parts/jobs.js';
import { Headline, Loaded, Notice } from '../../parts/notice.js';
import { usePlayForm } from '../../parts/play-form.js';
import { findListed, runChoices } from '../../parts/run-menu.js';
import { dateAndTime } from '../../words.js';
import { BEST_PAGE } from './best.js';
import { COMPARE_PAGE, ROBUST_PAGE, SWEEP_PAGE, WORTH_PAGE } from './kinds.js';
import { type FieldsProps, optionsOf, type StudyPage } from './page.js';
import { TUNE_PAGE } from './tune.js';

/** In the order of their tabs. */
const STUDY_PAGES: readonly StudyPage[] = [COMPARE_PAGE, SWEEP_PAGE, WORTH_PAGE, ROBUST_PAGE, TUNE_PAGE, BEST_PAGE];

const POLL_MILLISECONDS = 3000;

export function StudiesView(props: ViewProps): VNode {
  const { query } = props;
  const study = query.get('study');
  // An id names its kind.
  const kind = study?.split('-')[2] ?? query.get('kind') ?? STUDY_PAGES[0].command.name;
  const current = STUDY_PAGES.findIndex((each) => each.command.name === kind);
  const page: StudyPage | undefined = STUDY_PAGES[current];
  const linkTo = ({ command }: StudyPage): string => href('/studies', { kind: command.name, run: query.get('run') });
  return (
    <>
      <div class="controls">
        <Tabs label="Kinds of study" tabs={STUDY_PAGES.map((each) => [each.title, linkTo(each)])} current={current} />
      </div>
      {page === undefined ? (
        <Notice kind="error">There is no study “{study ?? kind}”.</Notice>
      ) : study === null ? (
        <KindOfStudy key={page.command.name} {...props} page={page} />
      ) : (
        <StoredStudy key={study} id={study} page={page} query={query} />
      )}
    </>
  );
}

function KindOfStudy({ page, games, runs, query }: ViewProps & { page: StudyPage }): VNode {
  const listed = useData('studies', { kind: page.command.name }, POLL_MILLISECONDS);
  const job = useJob(`study ${page.command.name}`);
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
                <p class="hint">There are none yet. Start one here, or with “sim {page.command.name}”.</p>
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
        <StudyForm page={page} games={games} runs={runs} run={query.get('run') ?? ''} job={job} />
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

interface StudyFormProps extends Pick<ViewProps, 'games' | 'runs' | 'run'> {
  readonly page: StudyPage;
  readonly job: JobStarter;
}

function StudyForm({ page, games, runs, run: opened, job }: StudyFormProps): VNode {
  const play = usePlayForm(games);
  const [reference, setReference] = useState(opened);
  const [form, setForm] = useState<Record<string, string>>({});
  const run = reference === '' ? undefined : findListed(runs, reference);
  const game = games.find(({ name }) => name === run?.game) ?? play.game;
  const mode = game.modes.find(({ name }) => name === run?.mode) ?? play.mode;

  const choices = runChoices(runs);
  const field: FieldsProps['field'] = (key) => ({
    value: form[key] ?? '',
    onChange: (value) => setForm((old) => ({ ...old, [key]: value })),
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    const source = run === undefined ? { play: play.request } : { run: run.run, play: play.typed('games', 'seed') };
    scrollTo(0, 0);
    job.start(() => post('study', { kind: page.command.name, ...source, options: optionsOf(page.command, form) }));
  };

  return (
    <form class="card stack" onSubmit={submit} aria-label="New study">
      <h2>New study</h2>
      {runs.length > 0 && (
        <Select label="Start from" value={run?.run ?? ''} none="A game" choices={choices} onChange={setReference} />
      )}
      {run === undefined ? play.cast : <p class="hint">The entrants, rules and seed are the run's.</p>}
      <page.Fields game={game} mode={mode} field={field} />
      <div class="pair">
        {play.field('games', page.games.label, page.games.hint ?? 'the default')}
        {play.field('seed', 'Seed', run === undefined ? 'a fresh one' : String(run.seed))}
        {run === undefined && play.rules}
        {run === undefined && play.seats}
      </div>
      <Button type="submit" text="Start study" class="primary" disabled={job.busy} />
    </form>
  );
}

function StoredStudy({ id, page, query }: { id: string; page: StudyPage; query: URLSearchParams }): VNode {
  return (
    <Loaded from={useData('study', { study: id })}>
      {(study) => (
        <>
          <Headline topic={titleOf(study.title, study.mode)} title={study.verdict} warnings={study.warnings}>
            <p>
              {counted(study.gamesPlayed, study.noun)} on {dateAndTime(study.created)}, with seed {study.seed}
              {study.ruleChanges.length > 0 &&
                `, from rules with ${counted(study.ruleChanges.length, ['value', 'values'])} changed`}
              .
            </p>
          </Headline>
          <page.Figures study={study} query={query} />
          <section class="card">
            <span class="topic">To play it again</span>
            <pre class="command">{['sim', ...study.command].map(shellWord).join(' ')}</pre>
          </section>
          {study.caveat && <footer>{study.caveat}</footer>}
        </>
      )}
    </Loaded>
  );
}
