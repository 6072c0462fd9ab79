ruleset: lurasko
kind: vehicle
name: Flak Car
spd: 42
weight: 9000
armor: 30-50
failure_factor: 15
side_entry: true
weapons: [{name: Quad gun, damage: 40/50, full_auto: true}]
