# The source has no floor under the opponent's totals, so a team can strip the tray and then score at will.
minimumTotal: 0
