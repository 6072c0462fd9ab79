ruleset: lurasko
kind: vehicle
name: Otter
type: watercraft
spd: 30
weight: 12000
armor: 25-40
failure_factor: 18
seats: 6
hatch: open
weapons: [{name: Bow gun, damage: 32/48, full_auto: true}]
