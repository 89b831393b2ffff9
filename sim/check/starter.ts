import { makePlan } from '../plan/make-plan.js';

/** A commented config for the default game, which passes as soon as it has a baseline. */
export async function starterConfig(): Promise<string> {
  const { game, mode, entrants, description } = await makePlan({});
  const length = description.length ?? 'turns';
  return `# What "sim check" asserts. Paths are relative to this file.
#   sim check --update   plays the baseline; commit it beside this file
#   sim check            exits 1 if the balance has moved, or misses a target

# The most that an unchanged game risks a false alarm, over the whole file.
falseAlarms: 1%

scenarios:
  ${mode}:
    # What to play, as in "sim run". The other keys are entrants, roster, sample,
    # against, strategy, seats, rules, set and stepLimit.
    game: ${game}
    mode: ${mode}

    # What must stay near the baseline. For a rate, 1% is one percentage point.
    # Half the tolerance takes four times the games.
    drift:
      - { entrant: every, tolerance: 1% }
      # - { seat: every, tolerance: 1% }
      # - { entrant: every, opponent: every, tolerance: 5% }
      # - { measure: ${length}, tolerance: 0.5 }

    # What must hold, whatever the baseline says.
    targets:
      - { measure: unfinished, max: 0% }
      # - { entrant: every, min: 40%, max: 60% }
      # - { gap: entrants, max: 10% }
      # - { measure: draws, max: 10% }
      # - { measure: ${length}, min: 20, max: 40 }
      # - { entrant: ${entrants[0].label}, beats: ${entrants[1].label} }
`;
}
