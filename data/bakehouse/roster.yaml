# Twelve archetypes, from pure fighter to pure baker, three to each quirk. The source has no sample builds: these are ours.
- { name: Beef Wellington, strength: 10, smarts: 4, finesse: 4, stamina: 10, showmanship: 4, passion: 4, quirk: gluten }
- { name: Pound Cake, strength: 10, smarts: 8, finesse: 8, stamina: 8, showmanship: 1, passion: 1, quirk: heel }
- {
    name: Hot Cross Bunny,
    strength: 9,
    smarts: 1,
    finesse: 6,
    stamina: 3,
    showmanship: 9,
    passion: 8,
    quirk: face,
    signature: showmanship,
  }
- { name: Rock Bun, strength: 8, smarts: 5, finesse: 5, stamina: 8, showmanship: 5, passion: 5, quirk: nervous }
- { name: Rye Baby, strength: 7, smarts: 9, finesse: 9, stamina: 1, showmanship: 1, passion: 9, quirk: gluten }
- { name: Sourdough Sid, strength: 7, smarts: 10, finesse: 4, stamina: 7, showmanship: 4, passion: 4, quirk: heel }
- { name: Plain Flour, strength: 6, smarts: 6, finesse: 6, stamina: 6, showmanship: 6, passion: 6, quirk: face }
- {
    name: Soggy Bottom,
    strength: 5,
    smarts: 7,
    finesse: 7,
    stamina: 7,
    showmanship: 3,
    passion: 7,
    quirk: nervous,
    signature: strength,
  }
- {
    name: Macaroon Marauder,
    strength: 4,
    smarts: 1,
    finesse: 10,
    stamina: 1,
    showmanship: 10,
    passion: 10,
    quirk: gluten,
  }
- { name: Iron Crumpet, strength: 4, smarts: 10, finesse: 10, stamina: 10, showmanship: 1, passion: 1, quirk: nervous }
- {
    name: Showstopper,
    strength: 2,
    smarts: 1,
    finesse: 10,
    stamina: 3,
    showmanship: 10,
    passion: 10,
    quirk: face,
    signature: showmanship,
  }
- { name: Professor Choux, strength: 1, smarts: 10, finesse: 10, stamina: 4, showmanship: 1, passion: 10, quirk: heel }
