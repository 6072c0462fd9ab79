ruleset: lurasko
kind: person
name: Sapper
dex: 8
climbing: 1
weapons:
  - {name: Carbine, damage: 20/32}
  - {name: Pry hammer, damage: 24/50, melee: true}
  - {name: Grenade, damage: 30/40, area: 16/30}
