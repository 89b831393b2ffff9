# Ring names for unnamed wrestlers: one die picks the row and another the column.
# The author's table is lost, so these are ours, but for Mauler, which his text mentions.
- [Mauler, Anvil, Big Dipper, Bone Idol, Captain Chaos, Cement Mixer]
- [Dingo, Doctor Dropkick, Dust Devil, El Martillo, Fault Line, Gargoyle]
- [Grizzly, Haymaker, Hurly Burly, Iron Heron, Jackknife, King Cobalt]
- [Landslide, Lockjaw, Mad Magpie, Night Porter, Overdraft, Pile-Up]
- [Quicksand, Rip Tide, Road Train, Saltwater Sam, Scrap Heap, Sledge]
- [Taipan, The Bailiff, Thunderclap, Tin Titan, Warthog, Wrecking Bill]
