# Closer to the source: any skill for anything, a fight costs everyone in it the round, and level points are a draw.
skillsFor:
  fighting: &any [strength, smarts, finesse, stamina, showmanship, passion]
  mixing: *any
  cooking: *any
  presentation: *any
winnerBakes: false
exchangesBreakTies: false
