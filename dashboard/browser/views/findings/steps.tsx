// Next steps, as links to the views that take them.
import type { VNode } from 'preact';
import type { ConcernKind, Games, Step } from '../../../../sim/reports/attention/concern.js';
import { seeOne } from '../../../../sim/reports/attention/wording.js';
import { holdingText } from '../../../../sim/reports/titles/holding.js';
import { href } from '../../location.js';
import type { BalanceProps } from '../balance/field.js';

export interface FindingsProps extends BalanceProps {
  /** Whether there is a server that can play the run's game. */
  readonly playable: boolean;
}

/** `concern` is the one that the steps are for, if any. */
type StepProps = FindingsProps & { readonly concern?: ConcernKind };

/** An exported page has no server to take any step. Those that only look at the run need no game. */
export function possible(steps: readonly Step[], { gamesLink, playable }: FindingsProps): Step[] {
  return gamesLink({}) === undefined
    ? []
    : steps.filter(({ kind }) => playable || kind === 'games' || kind === 'series');
}

function gamesAddress(games: Games, { balance, gamesLink, concern }: StepProps): string | undefined {
  const { seat, flag, title, ...listed } = games;
  if (title !== undefined && balance.titles !== null) {
    const { titles, rounds } = balance.titles;
    const place = titles.findIndex(({ name }) => name === title);
    const side = titles[place].sides.findIndex(({ entrant }) => entrant === games.entrant);
    return gamesLink({ having: holdingText({ title: place, round: rounds, who: ['side', side] }) });
  }
  if (seat === undefined && flag === undefined) return gamesLink(listed);
  // Replay cannot list games by a seat or a flag, so it opens at the first of them.
  const game = concern && balance.examples[concern];
  return game === undefined ? undefined : gamesLink({ ...(listed.entrant !== undefined && listed), game });
}

function addressOf(step: Step, props: StepProps): string | undefined {
  const { run, filter } = props.balance;
  switch (step.kind) {
    case 'games':
      return gamesAddress(step.games, props);
    case 'tune':
      return href('/studies', { kind: 'tune', run, targets: step.targets });
    case 'worth':
      return href('/studies', { kind: 'worth', run });
    case 'rules':
      return href('/rules', { run, ...filter });
    case 'series':
      return href('/series', { run, ...filter });
    case 'train':
      return href('/training', { run });
    case 'repeat':
      return href('/', { repeat: run });
  }
}

export function StepLink({ step, primary, ...props }: StepProps & { step: Step; primary: boolean }): VNode | null {
  const address = addressOf(step, props);
  if (address === undefined) return null;
  const isOne = step.kind === 'games' && (step.games.seat ?? step.games.flag) !== undefined;
  const text = isOne ? seeOne(props.balance.description.noun) : step.text;
  return (
    <a class={primary ? 'button primary' : 'button'} href={address} title={step.detail}>
      {text}
    </a>
  );
}

/** The steps that no one concern calls for, each beside its reason. */
export function StandingSteps({ steps: all, ...props }: FindingsProps & { steps: readonly Step[] }): VNode | null {
  const steps = possible(all, props);
  // What a run cannot tell is worth knowing even where nothing can be done about it.
  const worth = all.find(({ kind }) => kind === 'worth');
  if (steps.length === 0) return worth ? <p class="muted">{worth.detail}.</p> : null;
  const first = steps.find(({ pressing }) => pressing);
  return (
    <ul class={first ? 'card standing-steps' : 'standing-steps'} aria-label="Next steps">
      {steps.map((step) => (
        <li key={step.kind}>
          <p>{step.detail}.</p>
          <StepLink {...props} step={step} primary={step === first} />
        </li>
      ))}
    </ul>
  );
}
