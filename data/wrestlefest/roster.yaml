# The six wrestlers that Gazza's rules give stats for.
- { name: Amazing Grace, speed: 3, strength: 0, stamina: 1 }
- { name: Bludgeon, speed: 0, strength: 4, stamina: 0 }
- { name: Crazy Joe, speed: 2, strength: 1, stamina: 1 }
- { name: Demon Knight, speed: 2, strength: 2, stamina: 0 }
- { name: Eric the Viking, speed: 0, strength: 3, stamina: 1 }
- { name: Death Incarnate, speed: 2, strength: 1, stamina: 1 }
