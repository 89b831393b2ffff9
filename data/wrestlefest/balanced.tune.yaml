# What "sim tune --config" was given to find variants/balanced.yaml. The ranges and the targets are ours.
game: wrestlefest
mode: singles
seed: 1

# The ranges stop short of values at which a stat would no longer matter.
vary:
  followUp.target: 4..6
  bruteForce.target: 3..7
  bruteForce.hits: 1..4
  timeLimit: 35,40,45,50,55,60
  naturalTwoLoses: true
  immediatePin: true
  pin.*.need: ±2
  submission.*.need: ±2

targets:
  # The aim is 8 points under perfect play, which differs a little from the play that is simulated.
  - { gap: entrants, max: 6% }
  - { measure: draws, max: 5% }
  - { measure: attacks, min: 21, max: 28 }
  - { measure: finish.pin, min: 40% }
  - { measure: finish.submission, min: 20% }
