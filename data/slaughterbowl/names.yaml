# Our names for unnamed players: one die picks the row and another the column.
- [Aldric, Barrow, Bracken, Brannoc, Burdock, Caddis]
- [Corwin, Dagmar, Drogo, Eldrin, Fenwick, Flint]
- [Garrick, Gorse, Grimble, Hob, Hulda, Ingram]
- [Jory, Kestrel, Lorcan, Marl, Nettle, Odo]
- [Osric, Pell, Quill, Rook, Sedge, Tansy]
- [Teasel, Ulric, Varg, Wick, Wystan, Yarrow]
