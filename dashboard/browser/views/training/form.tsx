import type { VNode } from 'preact';
import type { Regime } from '../../../../sim/training/kept.js';
import { useKept } from '../../drafts.js';
import { changed } from '../../location.js';
import { Button } from '../../parts/fields.js';
import type { JobStarter } from '../../parts/jobs.js';
import { EFFORTS, isSame, paramsOf, USUAL } from './regime.js';

interface FormProps {
  /** The players that there are already. */
  readonly trained: readonly Regime[];
  readonly shown: Regime | undefined;
  /** Whether the game has a strategy of its own for the learner to start from. */
  readonly isAidable: boolean;
  readonly job: JobStarter;
  onTrain(regime: Regime): void;
}

export function TrainingForm({ trained, shown, isAidable, job, onTrain }: FormProps): VNode {
  const [picked, pick] = useKept('training', USUAL);
  const regime = { effort: picked.effort, unaided: isAidable && picked.unaided };
  const submit = (event: Event): void => {
    event.preventDefault();
    onTrain(regime);
  };
  const action = (): VNode => {
    // The same choices always give the same player.
    if (shown !== undefined && isSame(shown, regime))
      return <p class="muted">That is the player shown above. Pick something else to train another.</p>;
    if (trained.some((each) => isSame(each, regime))) {
      return (
        <a class="button" href={changed(paramsOf(regime))} onClick={() => scrollTo(0, 0)}>
          Trained already: show it
        </a>
      );
    }
    return (
      <Button type="submit" text={job.busy ? 'Training…' : 'Train a player'} class="primary" disabled={job.busy} />
    );
  };
  return (
    <form class="card stack training-form" aria-label="Train a player" onSubmit={submit}>
      {trained.length > 0 && <h2>Train another</h2>}
      <fieldset class="field">
        <legend>Effort</legend>
        <div class="efforts">
          {EFFORTS.map(({ effort, title, about }) => (
            <label key={effort} class="option">
              <input
                type="radio"
                name="effort"
                checked={effort === regime.effort}
                onChange={() => pick({ ...picked, effort })}
              />
              <span>
                {title}
                <small>{about}</small>
              </span>
            </label>
          ))}
        </div>
        <p class="hint">Those times are for two cores. You can look at other pages meanwhile, or cancel.</p>
      </fieldset>
      {isAidable && (
        <label class="option">
          <input
            type="checkbox"
            checked={regime.unaided}
            onChange={() => pick({ ...picked, unaided: !picked.unaided })}
          />
          <span>
            Unaided
            <small>
              It usually starts by copying the game’s own strategy. Unaided, it has only the rules, and may find a trick
              that copying would hide.
            </small>
          </span>
        </label>
      )}
      {job.status}
      <div>{action()}</div>
    </form>
  );
}
