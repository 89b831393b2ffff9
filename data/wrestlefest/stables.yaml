# Four example stables. The managers, the tag teams and the wrestlers marked "Gazza's" are from his rules.
# He gives stats only for Gary's five and Death Incarnate: every other stat, and every other name, is ours.
entrants:
  - name: Gary
    members:
      - { name: Amazing Grace, speed: 3, strength: 0, stamina: 1 } # Gazza's
      - { name: Bludgeon, speed: 0, strength: 4, stamina: 0 } # Gazza's
      - { name: Crazy Joe, speed: 2, strength: 1, stamina: 1, tagTeam: The Berserkers } # Gazza's
      - { name: Demon Knight, speed: 2, strength: 2, stamina: 0 } # Gazza's
      - { name: Eric the Viking, speed: 0, strength: 3, stamina: 1, tagTeam: The Berserkers } # Gazza's

  - name: Kylie
    members:
      - { name: Brain Eater, speed: 1, strength: 2, stamina: 1, tagTeam: The PsiGuys } # Gazza's name, our stats
      - { name: Mind Melter, speed: 2, strength: 1, stamina: 1, tagTeam: The PsiGuys } # Gazza's name, our stats
      - { name: Migraine, speed: 3, strength: 1, stamina: 0 } # ours
      - { name: Night Terror, speed: 1, strength: 3, stamina: 0 } # ours
      - { name: Sleepwalker, speed: 0, strength: 2, stamina: 2 } # ours

  - name: Greg
    members:
      - { name: Death Incarnate, speed: 2, strength: 1, stamina: 1, tagTeam: Apocalypse } # Gazza's
      - { name: War Master, speed: 0, strength: 3, stamina: 1, tagTeam: Apocalypse } # Gazza's name, our stats
      - { name: Famine, speed: 3, strength: 1, stamina: 0 } # ours
      - { name: Pestilence, speed: 1, strength: 1, stamina: 2 } # ours
      - { name: Doomsayer, speed: 1, strength: 3, stamina: 0 } # ours

  - name: Selwyn
    members:
      - { name: Gnat, speed: 4, strength: 0, stamina: 0 } # Gazza's name, our stats
      - { name: Funnel Web, speed: 1, strength: 2, stamina: 1, tagTeam: The Spiders } # Gazza's name, our stats
      - { name: Red Back, speed: 3, strength: 0, stamina: 1, tagTeam: The Spiders } # Gazza's name, our stats
      - { name: Bull Ant, speed: 0, strength: 4, stamina: 0 } # ours
      - { name: Huntsman, speed: 2, strength: 0, stamina: 2 } # ours
