ruleset: lurasko
kind: person
name: Strider
automount: true
spd: 32
injury_factor: 12
armor: 24-36
weapons: [{name: Kick, damage: 18/26, melee: true}]
