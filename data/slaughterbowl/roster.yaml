# The source has no sample teams, so these are ours. One member stands for a team of `teamSize` clones.
- name: Regulars
  members:
    - { arm: 2, leg: 3, brain: 3, body: 2, smile: 1 }
- name: Bruisers
  members:
    - { arm: 3, leg: 2, brain: 2, body: 3, smile: 1, talent: quickHealer }
- name: Crowd Pleasers
  members:
    - { arm: 2, leg: 3, brain: 1, body: 2, smile: 3, talent: goodWithFans }
- name: Patchwork
  members:
    - { name: Sling, arm: 3, leg: 3, brain: 3, body: 1, smile: 1 }
    - { name: Gatepost, arm: 1, leg: 3, brain: 3, body: 3, smile: 1, talent: rally }
    - { name: Old Moss, arm: 3, leg: 1, brain: 3, body: 3, smile: 1, talent: quickHealer }
    - { name: Dimples, arm: 2, leg: 2, brain: 2, body: 2, smile: 3, talent: talentScout }
- name: Last Three
  members:
    - { name: Ash, arm: 3, leg: 3, brain: 2, body: 2, smile: 1, talent: rally }
    - { name: Cinder, arm: 2, leg: 3, brain: 3, body: 2, smile: 1, talent: rally }
    - { name: Soot, arm: 2, leg: 2, brain: 3, body: 3, smile: 1, talent: rally }
- name: Halfling Six
  members:
    - { name: Bun, arm: 1, leg: 3, brain: 2, body: 1, smile: 3 }
    - { name: Crumpet, arm: 2, leg: 3, brain: 2, body: 1, smile: 3 }
    - { name: Dumpling, arm: 2, leg: 2, brain: 2, body: 2, smile: 3 }
    - { name: Flapjack, arm: 3, leg: 2, brain: 2, body: 1, smile: 3 }
    - { name: Parkin, arm: 1, leg: 2, brain: 3, body: 2, smile: 3, talent: eyeForTheOpposition }
    - { name: Scone, arm: 2, leg: 2, brain: 2, body: 2, smile: 3 }
