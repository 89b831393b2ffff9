# Rules found by simulation. The new values are ours, not the author's. To find them again:
# sim tune wrestlefest --mode singles --seed 1 \
#   --vary followUp.target=4..6 \
#   --vary bruteForce.target=3..7 \
#   --vary bruteForce.hits=1..4 \
#   --vary timeLimit=35,40,45,50,55,60 \
#   --vary naturalTwoLoses=true \
#   --vary immediatePin=true \
#   --vary "pin.*.need=±2" \
#   --vary "submission.*.need=±2" \
#   --target "gap: entrants, max: 6%" \
#   --target "measure: draws, max: 5%" \
#   --target "measure: attacks, min: 21, max: 28" \
#   --target "measure: finish.pin, min: 40%" \
#   --target "measure: finish.submission, min: 20%"
#
# followUp.target: 6, for 5 (the author's)
# bruteForce.hits: 4, for 1 (the author's)
# timeLimit: 50, for 40 (the author's)
# pin.3.need: 6, for 7 (ours)
game: wrestlefest
timeLimit: 50
followUp:
  target: 6
bruteForce:
  hits: 4
pin:
  - from: 0
    need: 4
  - from: 6
    need: 5
  - from: 11
    need: 6
  - from: 16
    need: 6
  - from: 21
    need: 8
  - from: 26
    need: 9
  - from: 31
    need: 10
  - from: 36
    need: 11
  - from: 41
    need: 12
