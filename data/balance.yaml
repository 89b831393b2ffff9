# The balance of the built-in games, which CI checks. The targets are ours, not the authors'.
# After a change that is meant to move it, run "sim check --update" and commit the baseline.
scenarios:
  wrestlefest-singles:
    game: wrestlefest
    mode: singles
    drift:
      - { entrant: every, tolerance: 1% }
      - { measure: draws, tolerance: 0.5% }
      - { measure: finish.pin, tolerance: 1% }
      - { measure: attacks, tolerance: 0.25 }
    targets:
      - { entrant: every, min: 25%, max: 70% }
      - { entrant: Spd4 Str0 Sta0, beats: Spd0 Str4 Sta0 }
      - { measure: draws, max: 10% }
      - { measure: attacks, min: 20, max: 40 }
      - { measure: unfinished, max: 0% }

  wrestlefest-tag:
    game: wrestlefest
    mode: tag
    entrants: [Amazing Grace+Bludgeon, Crazy Joe+Eric the Viking]
    drift:
      - { entrant: every, tolerance: 4% }

  wrestlefest-royale:
    game: wrestlefest
    mode: royale
    roster: builtin
    drift:
      - { entrant: every, tolerance: 4% }

  slaughterbowl-gameday:
    game: slaughterbowl
    entrants: [Regulars, Bruisers]
    drift:
      - { entrant: every, tolerance: 5% }
      - { measure: points, tolerance: 0.4 }
    targets:
      - { entrant: every, beats: village }
      - { measure: draws, max: 20% }

  bakehouse-duel:
    game: bakehouse
    drift:
      - { entrant: every, tolerance: 3% }
      - { measure: audience, tolerance: 0.25 }
    targets:
      - { measure: unfinished, max: 0% }

  wrestlefest-season:
    game: wrestlefest
    mode: season
    drift:
      - { entrant: every, tolerance: 6% }

  # An underdog's score on the road is its chance of the title.
  slaughterbowl-season:
    game: slaughterbowl
    mode: season
    drift: []
    targets:
      - { entrant: Regulars, min: 5%, max: 25%, margin: 4% }
