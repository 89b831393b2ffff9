import type { VNode } from 'preact';
import { counted, titleOf } from '../../../../sim/analysis/format.js';
import { shellWord } from '../../../../sim/analysis/shell-word.js';
import { useData } from '../../api.js';
import { Loaded, Warnings } from '../../parts/notice.js';
import { dateAndTime } from '../../words.js';
import type { StudyPage } from './kind.js';

export function StoredStudy({ id, page, query }: { id: string; page: StudyPage; query: URLSearchParams }): VNode {
  return (
    <Loaded from={useData('study', { study: id })}>
      {(study) => (
        <>
          <section class="headline">
            <span class="topic">{titleOf(study.title, study.mode)}</span>
            <h1>{study.verdict}</h1>
            <p>
              {counted(study.gamesPlayed, study.noun)} on {dateAndTime(study.created)}, with seed {study.seed}
              {study.ruleChanges.length > 0 &&
                `, from rules with ${counted(study.ruleChanges.length, ['value', 'values'])} changed`}
              .
            </p>
          </section>
          <Warnings warnings={study.warnings} />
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
