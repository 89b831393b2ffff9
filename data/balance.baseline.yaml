# Written by "sim check --update". Commit it, and do not edit it.
format: 1
scenarios:
  bakehouse-duel:
    game: bakehouse
    mode: duel
    seats: 2
    seed: 0
    games: 2134704
    rules: bakehouse
    entrants:
      Beef Wellington: { build: Str10 Sma4 Fin4 Sta10 Sho4 Pas4 quirk:gluten, strategy: allrounder }
      Pound Cake: { build: Str10 Sma8 Fin8 Sta8 Sho1 Pas1, strategy: allrounder }
      Hot Cross Bunny: { build: Str9 Sma1 Fin6 Sta3 Sho9 Pas8 quirk:face signature:showmanship, strategy: allrounder }
      Rock Bun: { build: Str8 Sma5 Fin5 Sta8 Sho5 Pas5 quirk:nervous, strategy: allrounder }
      Rye Baby: { build: Str7 Sma9 Fin9 Sta1 Sho1 Pas9 quirk:gluten, strategy: allrounder }
      Sourdough Sid: { build: Str7 Sma10 Fin4 Sta7 Sho4 Pas4, strategy: allrounder }
      Plain Flour: { build: Str6 Sma6 Fin6 Sta6 Sho6 Pas6 quirk:face, strategy: allrounder }
      Soggy Bottom: { build: Str5 Sma7 Fin7 Sta7 Sho3 Pas7 quirk:nervous signature:strength, strategy: allrounder }
      Macaroon Marauder: { build: Str4 Sma1 Fin10 Sta1 Sho10 Pas10 quirk:gluten, strategy: allrounder }
      Iron Crumpet: { build: Str4 Sma10 Fin10 Sta10 Sho1 Pas1 quirk:nervous, strategy: allrounder }
      Showstopper: { build: Str2 Sma1 Fin10 Sta3 Sho10 Pas10 quirk:face signature:showmanship, strategy: allrounder }
      Professor Choux: { build: Str1 Sma10 Fin10 Sta4 Sho1 Pas10, strategy: allrounder }
    figures:
      score of Beef Wellington: { mean: 0.87809, count: 355784 }
      score of Pound Cake: { mean: 0.92555, count: 355784 }
      score of Hot Cross Bunny: { mean: 0.72571, count: 355784 }
      score of Rock Bun: { mean: 0.61139, count: 355784 }
      score of Rye Baby: { mean: 0.67732, count: 355784 }
      score of Sourdough Sid: { mean: 0.61307, count: 355784 }
      score of Plain Flour: { mean: 0.36959, count: 355784 }
      score of Soggy Bottom: { mean: 0.27713, count: 355784 }
      score of Macaroon Marauder: { mean: 0.49783, count: 355784 }
      score of Iron Crumpet: { mean: 0.24791, count: 355784 }
      score of Showstopper: { mean: 0.12781, count: 355784 }
      score of Professor Choux: { mean: 0.04859, count: 355784 }
      audience: { mean: 10.4905, deviation: 16.05, count: 2134704 }
  slaughterbowl-gameday:
    game: slaughterbowl
    mode: gameday
    seats: 2
    seed: 0
    games: 86700
    rules: slaughterbowl
    entrants:
      Regulars: { build: 4× Arm2 Leg3 Brain3 Body2 Smile1, strategy: playmaker }
      Bruisers: { build: 4× Arm3 Leg2 Brain2 Body3 Smile1 talent:quickHealer, strategy: playmaker }
      village: { build: Tray4 Black5 White4 Yellow4 Red3, strategy: schemer, against: true }
      city: { build: Tray5 Black8 White8 Yellow4 Red5, strategy: schemer, against: true }
      champions: { build: Tray6 Black11 White11 Yellow7 Red7, strategy: schemer, against: true }
    figures:
      score of Regulars: { mean: 0.67014, count: 43350 }
      score of Bruisers: { mean: 0.67078, count: 43350 }
      points of the field: { mean: 5.7943, deviation: 2.301, count: 86700 }
  slaughterbowl-season:
    game: slaughterbowl
    mode: season
    seats: 2
    seed: 0
    games: 0
    rules: slaughterbowl
    entrants:
      Regulars: { build: 4× Arm2 Leg3 Brain3 Body2 Smile1, strategy: skipper }
      schemer: { build: "", strategy: schemer, against: true }
    figures: {}
  wrestlefest-royale:
    game: wrestlefest
    mode: royale
    seats: 6
    seed: 0
    games: 55488
    rules: wrestlefest
    entrants:
      Amazing Grace: { build: Spd3 Str0 Sta1, strategy: tactician }
      Bludgeon: { build: Spd0 Str4 Sta0, strategy: tactician }
      Crazy Joe: { build: Spd2 Str1 Sta1, strategy: tactician }
      Demon Knight: { build: Spd2 Str2 Sta0, strategy: tactician }
      Eric the Viking: { build: Spd0 Str3 Sta1, strategy: tactician }
      Death Incarnate: { build: Spd2 Str1 Sta1, strategy: tactician }
    figures:
      score of Amazing Grace: { mean: 0.05487, count: 55488 }
      score of Bludgeon: { mean: 0.25179, count: 55488 }
      score of Crazy Joe: { mean: 0.14799, count: 55488 }
      score of Demon Knight: { mean: 0.14651, count: 55488 }
      score of Eric the Viking: { mean: 0.25077, count: 55488 }
      score of Death Incarnate: { mean: 0.14807, count: 55488 }
  wrestlefest-season:
    game: wrestlefest
    mode: season
    seats: 4
    seed: 0
    games: 28248
    rules: wrestlefest
    entrants:
      Gary: { build: Spd3 Str0 Sta1 + Spd0 Str4 Sta0 + Spd2 Str1 Sta1 + Spd2 Str2 Sta0 + Spd0 Str3 Sta1, strategy: matchmaker }
      Kylie: { build: Spd1 Str2 Sta1 + Spd2 Str1 Sta1 + Spd3 Str1 Sta0 + Spd1 Str3 Sta0 + Spd0 Str2 Sta2, strategy: matchmaker }
      Greg: { build: Spd2 Str1 Sta1 + Spd0 Str3 Sta1 + Spd3 Str1 Sta0 + Spd1 Str1 Sta2 + Spd1 Str3 Sta0, strategy: matchmaker }
      Selwyn: { build: Spd4 Str0 Sta0 + Spd1 Str2 Sta1 + Spd3 Str0 Sta1 + Spd0 Str4 Sta0 + Spd2 Str0 Sta2, strategy: matchmaker }
    figures:
      score of Gary: { mean: 0.22415, count: 28248 }
      score of Kylie: { mean: 0.24718, count: 28248 }
      score of Greg: { mean: 0.20277, count: 28248 }
      score of Selwyn: { mean: 0.32591, count: 28248 }
  wrestlefest-singles:
    game: wrestlefest
    mode: singles
    seats: 2
    seed: 0
    games: 10364550
    rules: wrestlefest
    entrants:
      Spd4 Str0 Sta0: { build: Spd4 Str0 Sta0, strategy: tactician }
      Spd3 Str1 Sta0: { build: Spd3 Str1 Sta0, strategy: tactician }
      Spd3 Str0 Sta1: { build: Spd3 Str0 Sta1, strategy: tactician }
      Spd2 Str2 Sta0: { build: Spd2 Str2 Sta0, strategy: tactician }
      Spd2 Str1 Sta1: { build: Spd2 Str1 Sta1, strategy: tactician }
      Spd2 Str0 Sta2: { build: Spd2 Str0 Sta2, strategy: tactician }
      Spd1 Str3 Sta0: { build: Spd1 Str3 Sta0, strategy: tactician }
      Spd1 Str2 Sta1: { build: Spd1 Str2 Sta1, strategy: tactician }
      Spd1 Str1 Sta2: { build: Spd1 Str1 Sta2, strategy: tactician }
      Spd1 Str0 Sta3: { build: Spd1 Str0 Sta3, strategy: tactician }
      Spd0 Str4 Sta0: { build: Spd0 Str4 Sta0, strategy: tactician }
      Spd0 Str3 Sta1: { build: Spd0 Str3 Sta1, strategy: tactician }
      Spd0 Str2 Sta2: { build: Spd0 Str2 Sta2, strategy: tactician }
      Spd0 Str1 Sta3: { build: Spd0 Str1 Sta3, strategy: tactician }
      Spd0 Str0 Sta4: { build: Spd0 Str0 Sta4, strategy: tactician }
    figures:
      score of Spd4 Str0 Sta0: { mean: 0.61023, count: 1381940 }
      score of Spd3 Str1 Sta0: { mean: 0.54081, count: 1381940 }
      score of Spd3 Str0 Sta1: { mean: 0.61368, count: 1381940 }
      score of Spd2 Str2 Sta0: { mean: 0.47355, count: 1381940 }
      score of Spd2 Str1 Sta1: { mean: 0.54222, count: 1381940 }
      score of Spd2 Str0 Sta2: { mean: 0.59946, count: 1381940 }
      score of Spd1 Str3 Sta0: { mean: 0.40406, count: 1381940 }
      score of Spd1 Str2 Sta1: { mean: 0.46684, count: 1381940 }
      score of Spd1 Str1 Sta2: { mean: 0.51928, count: 1381940 }
      score of Spd1 Str0 Sta3: { mean: 0.56403, count: 1381940 }
      score of Spd0 Str4 Sta0: { mean: 0.33175, count: 1381940 }
      score of Spd0 Str3 Sta1: { mean: 0.38908, count: 1381940 }
      score of Spd0 Str2 Sta2: { mean: 0.4387, count: 1381940 }
      score of Spd0 Str1 Sta3: { mean: 0.48345, count: 1381940 }
      score of Spd0 Str0 Sta4: { mean: 0.52286, count: 1381940 }
      draws: { mean: 0.020696, count: 10364550 }
      finish.pin: { mean: 0.64987, count: 10364550 }
      attacks: { mean: 24.2253, deviation: 12.05, count: 10364550 }
  wrestlefest-tag:
    game: wrestlefest
    mode: tag
    seats: 2
    seed: 0
    games: 68236
    rules: wrestlefest
    entrants:
      Amazing Grace + Bludgeon: { build: Spd3 Str0 Sta1 + Spd0 Str4 Sta0, strategy: tactician }
      Crazy Joe + Eric the Viking: { build: Spd2 Str1 Sta1 + Spd0 Str3 Sta1, strategy: tactician }
    figures:
      score of Amazing Grace + Bludgeon: { mean: 0.45894, count: 68236 }
      score of Crazy Joe + Eric the Viking: { mean: 0.54106, count: 68236 }
rules:
  bakehouse:
    skillTotal: 36
    skillFloor: 1
    skillCap: 10
    hp: 30
    bakingPoints: 5
    dieSides: 6
    skillsFor:
      fighting: [ strength ]
      mixing: [ smarts, finesse, stamina, showmanship, passion ]
      cooking: [ smarts, finesse, stamina, showmanship, passion ]
      presentation: [ smarts, finesse, stamina, showmanship, passion ]
    quirks:
      face:
        skills: { smarts: -2, showmanship: 2 }
      gluten:
        skills: { strength: 2, stamina: -2 }
      nervous:
        baking: { cooking: 2 }
        fighting: { cooking: -2 }
      heel:
        trick: { uses: 1, margin: 1, penalty: 2 }
    signatureCost: 1
    signatureMultiplier: 2
    roundsPerStage: 3
    successPoints: 10
    maxComplexity: 4
    complexityBonus: 5
    dramaMargins: [ 1, 2, 5, 8 ]
    dramaPoints: [ 1, 2, 3, 4 ]
    judgeStart: 50
    interruption: 5
    exchangesPerRound: 3
    injury: 2
    mishapDamage: 2
    wakeAfterRounds: 1
    wakeHp: 1
    reviveCost: 1
    audienceStart: 5
    audienceStep: 5
    audienceBands: { riotBelow: -5, leavingBelow: 0, restlessBelow: 5, contentFrom: 10, happyAbove: 20, bonusAbove: 30 }
    winnerBakes: true
    exchangesBreakTies: true
    bakingExcites: false
    audienceByMargin: false
    tour:
      shows: [ duel, trios, pairs, duel, gauntlet, freeforall ]
      skillPoints: 1
      bonusSkillPoints: 1
      scenesEach: 2
    sceneDifficulty: 14
    scenes:
      ingredients: 1
      recipe: 1
      decoration: 1
      sparring: { own: 4, rival: 2 }
      fans: 1
      socialising: 5
      therapy: 1
      merchandising: 5
      kayfabe: 2
    merchandisingStacks: false
  slaughterbowl:
    buildPoints: 11
    statCap: 3
    teamSize: 4
    morale: 2
    roundsPerHalf: 12
    minimumTotal: 10
    firstYellowRolls: false
    smileOnField: false
    opponents:
      village: { tray: 4, black: 5, white: 4, yellow: 4, red: 3 }
      city: { tray: 5, black: 8, white: 8, yellow: 4, red: 5 }
      champions: { tray: 6, black: 11, white: 11, yellow: 7, red: 7 }
    season:
      stops: 6
      winsToQualify: 3
      route: [ village, city, port, mines, mines, capital ]
      final: champions
      opponents:
        port: { tray: 5, black: 10, white: 8, yellow: 4, red: 3 }
        mines: { tray: 6, black: 10, white: 10, yellow: 5, red: 8 }
        capital: { tray: 6, black: 11, white: 10, yellow: 6, red: 8 }
      startingMoney: 2
      travel:
        bennies: 1
        events:
          - { stat: arm, difficulty: 7, name: monsters }
          - { stat: brain, difficulty: 10, name: finding the way }
          - { stat: leg, difficulty: 10, name: a chase }
          - { stat: body, difficulty: 7, name: hard weather }
          - { stat: smile, difficulty: 4, name: tolls }
          - { stat: smile, difficulty: 6, name: prejudice }
      town:
        scout: { stat: brain, difficulty: 9, bonusDice: 2, mostBonusDice: 2 }
        practise: { growth: 1 }
        fans: { stat: smile, difficulty: 7, fame: 2, morale: 1, mostMorale: 1 }
        lodging: { stat: smile, difficulty: 3, badSleep: 1 }
        work: { money: 1 }
        recover: { helpingDice: 1 }
      indulgences:
        die: 6
        costs:
          showoff: { fame: 0, money: 1 }
          stubborn: { fame: 0, money: 0 }
          gambler: { fame: 0, money: 2 }
          alcohol: { fame: 1, money: 1 }
          attentionStarved: { fame: 1, money: 0 }
          diva: { fame: 2, money: 0 }
          naive: { fame: 0, money: 1 }
      crew:
        cost: 4
        topLevel: 2
        members:
          coach:
            helps: scout
            indulgences: { stubborn: 2, alcohol: 1 }
          medic:
            helps: helping
            indulgences: { alcohol: 2, naive: 1 }
          agent:
            helps: fans
            indulgences: { gambler: 3, showoff: 1 }
          roadie:
            helps: travel
            indulgences: { naive: 1, gambler: 1 }
      prizes:
        win: { fame: 2, money: 3, growth: 1 }
        title: { fame: 5, money: 6 }
      growthCost: 3
      recovery:
        scenes: 1
        helping: { stat: brain, difficulty: 5 }
      talents: { talentScout: 1, eyeForTheOpposition: 1, goodWithFans: 1 }
      goals: { fame: 8, money: 8 }
  wrestlefest:
    buildPoints: 4
    timeLimit: 40
    naturalTwoLoses: false
    immediatePin: false
    followUp: { target: 5 }
    bruteForce: { target: 6, hits: 1 }
    attacks:
      normal:
        "2": { name: Wild Swing, result: fumble, hits: 1, down: true, pin: false }
        "3": { name: Stumble, result: fumble, hits: 0, down: false, pin: false }
        "4": { name: Blocked, result: miss, hits: 0, down: false, pin: false }
        "5": { name: Dodged, result: miss, hits: 0, down: false, pin: false }
        "6": { name: Chop, result: hit, hits: 1, down: false, pin: false }
        "7": { name: Arm Bar, result: hit, hits: 1, down: false, pin: false }
        "8": { name: Knee Lift, result: hit, hits: 2, down: false, pin: false }
        "9": { name: Drop Kick, result: hit, hits: 2, down: false, pin: false }
        "10": { name: Body Slam, result: hit, hits: 2, down: true, pin: false }
        "11": { name: Suplex, result: hit, hits: 3, down: true, pin: false }
        "12": { name: Piledriver, result: hit, hits: 4, down: true, pin: true }
      ropes:
        "2": { name: Reversed Whip, result: fumble, hits: 3, down: true, pin: false }
        "3": { name: Rebound Kick, result: fumble, hits: 2, down: true, pin: false }
        "4": { name: Held the Ropes, result: miss, hits: 0, down: false, pin: false }
        "5": { name: Ducked, result: miss, hits: 0, down: false, pin: false }
        "6": { name: Arm Drag Take Down, result: hit, hits: 1, down: true, pin: false }
        "7": { name: Shoulder Block, result: hit, hits: 1, down: false, pin: false }
        "8": { name: Back Elbow, result: hit, hits: 2, down: false, pin: false }
        "9": { name: Clothesline, result: hit, hits: 2, down: true, pin: false }
        "10": { name: Back Body Drop, result: hit, hits: 2, down: true, pin: false }
        "11": { name: Spinebuster, result: hit, hits: 3, down: true, pin: false }
        "12": { name: Powerslam, result: hit, hits: 4, down: true, pin: true }
      aerial:
        "2": { name: Crash and Burn, result: fumble, hits: 4, down: true, pin: false }
        "3": { name: Knees Up, result: fumble, hits: 3, down: true, pin: false }
        "4": { name: Nobody Home, result: fumble, hits: 2, down: true, pin: false }
        "5": { name: Slipped, result: fumble, hits: 1, down: false, pin: false }
        "6": { name: Elbow Smash, result: hit, hits: 1, down: false, pin: false }
        "7": { name: Axe Handle, result: hit, hits: 2, down: false, pin: false }
        "8": { name: Flying Forearm, result: hit, hits: 2, down: true, pin: false }
        "9": { name: Missile Drop Kick, result: hit, hits: 3, down: true, pin: false }
        "10": { name: Diving Leg Drop, result: hit, hits: 3, down: true, pin: false }
        "11": { name: Cross Body, result: hit, hits: 4, down: true, pin: true }
        "12": { name: Moonsault, result: hit, hits: 5, down: true, pin: true }
      doubleTeam:
        "2": { name: Heads Collide, result: fumble, hits: 4, down: true, pin: false }
        "3": { name: Friendly Fire, result: fumble, hits: 3, down: true, pin: false }
        "4": { name: Double Reversal, result: fumble, hits: 2, down: false, pin: false }
        "5": { name: Mistimed, result: fumble, hits: 1, down: false, pin: false }
        "6": { name: Double Chop, result: hit, hits: 3, down: false, pin: false }
        "7": { name: Double Clothesline, result: hit, hits: 4, down: true, pin: false }
        "8": { name: Double Drop Kick, result: hit, hits: 5, down: true, pin: false }
        "9": { name: Double Suplex, result: hit, hits: 5, down: true, pin: true }
        "10": { name: Flapjack, result: hit, hits: 6, down: true, pin: true }
        "11": { name: Spike Piledriver, result: hit, hits: 7, down: true, pin: true }
        "12": { name: Tower Splash, result: hit, hits: 8, down: true, pin: true }
    pin:
      - { from: 0, need: 4 }
      - { from: 6, need: 5 }
      - { from: 11, need: 6 }
      - { from: 16, need: 7 }
      - { from: 21, need: 8 }
      - { from: 26, need: 9 }
      - { from: 31, need: 10 }
      - { from: 36, need: 11 }
      - { from: 41, need: 12 }
    submission:
      - { from: 0, need: 3 }
      - { from: 11, need: 4 }
      - { from: 16, need: 6 }
      - { from: 21, need: 8 }
      - { from: 26, need: 10 }
      - { from: 31, need: 11 }
      - { from: 36, need: 12 }
      - { from: 41, need: 13 }
    cage: { hits: 60, ropesBonus: 2, fumbleHits: 1 }
    tag: { healing: 1, disqualifyOn: 1, strengthBonus: 1, maxTurns: 200 }
    royale: { fumbleEliminates: false }
    season: { rounds: 12 }
...
