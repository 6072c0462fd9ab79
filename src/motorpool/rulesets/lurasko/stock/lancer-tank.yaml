ruleset: lurasko
kind: vehicle
name: Lancer
spd: 24
weight: 44000
armor: 60-85
frontal: 80-115
failure_factor: 35
weapons: [{name: Long gun, damage: 120/120, heavy: true}]
