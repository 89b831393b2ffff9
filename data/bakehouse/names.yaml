# Ring names for unnamed bakers: one die picks the row and another the column. They are ours.
- [Apple Turnover, Baked Alaska, Bakewell, Banoffee, Battenberg, Black Forest]
- [Brandy Snap, Brioche, Chelsea Bun, Cobbler, Cream Horn, Crumble]
- [Devil's Food, Doughboy, Drizzle, Eccles, Flapjack, Fondant Fury]
- [Ganache, Ginger Nut, Hard Tack, Jam Slam, Lamington, Lardy Cake]
- [Madeleine, Marzipan, Parkin, Pavlova, Pretzel, Pumpernickel]
- [Rolling Pin, Rum Baba, Shortcrust, Stollen, Strudel, Treacle]
