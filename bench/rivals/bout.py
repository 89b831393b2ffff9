"""The bout of bout.c as a designer would script it: plain Python, one thread, nothing stored.

    python3 bout.py 20000
"""

import json
import random
import sys
from itertools import cycle, islice, permutations

# By 2d6: the result, its hits, whether it knocks down, and whether it pins.
NORMAL = {
    2: ("fumble", 1, True, False),
    3: ("fumble", 0, False, False),
    4: ("miss", 0, False, False),
    5: ("miss", 0, False, False),
    6: ("hit", 1, False, False),
    7: ("hit", 1, False, False),
    8: ("hit", 2, False, False),
    9: ("hit", 2, False, False),
    10: ("hit", 2, True, False),
    11: ("hit", 3, True, False),
    12: ("hit", 4, True, True),
}
PIN = [4, 5, 6, 7, 8, 9, 10, 11, 12]
SUBMISSION = [3, 3, 4, 6, 8, 10, 11, 12, 13]
TIME_LIMIT = 40
BUILDS = [
    {"speed": speed, "strength": strength, "stamina": 4 - speed - strength}
    for speed in range(5)
    for strength in range(5 - speed)
]


def d6():
    return random.randint(1, 6)


def check(bonus, target):
    die = d6()
    return die == 6 or (die != 1 and die + bonus >= target)


def need(table, hits):
    return table[min(max(hits - 1, 0) // 5, len(table) - 1)]


def bout(sides):
    """Gives the winning seat, or None for a draw, and the number of attacks."""
    lead = 0
    while lead == 0:
        lead = d6() + sides[0]["speed"] - d6() - sides[1]["speed"]
    me = 0 if lead > 0 else 1
    hits, down, streak, attacks = [0, 0], False, 0, 0
    while True:
        foe = 1 - me
        mine, theirs = sides[me], sides[foe]
        again = False
        if down:
            if d6() + d6() + theirs["stamina"] < max(need(PIN, hits[foe]), need(SUBMISSION, hits[foe])):
                return me, attacks
            down = False
        else:
            result, dealt, down, pins = NORMAL[d6() + d6()]
            attacks += 1
            streak += 1
            if result == "fumble":
                hits[me] += dealt
            else:
                if result == "hit":
                    hits[foe] += dealt + check(mine["strength"] - theirs["strength"], 6)
                if pins and d6() + d6() + theirs["stamina"] < need(PIN, hits[foe]):
                    return me, attacks
                again = check(mine["speed"] - theirs["speed"] - streak, 5)
                down = down and again
        if not again:
            if min(hits) > TIME_LIMIT:
                return None, attacks
            me, streak = foe, 0


games = int(sys.argv[1])
random.seed(1)
results = [bout(sides) for sides in islice(cycle(permutations(BUILDS, 2)), games)]
draws = sum(winner is None for winner, _ in results)
print(json.dumps({"drawRate": draws / games, "meanAttacks": sum(attacks for _, attacks in results) / games}))
