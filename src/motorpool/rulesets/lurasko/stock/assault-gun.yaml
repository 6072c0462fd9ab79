ruleset: lurasko
kind: vehicle
name: Mastiff
spd: 16
weight: 52000
armor: 65-90
frontal: 110-150
failure_factor: 35
cramped: true
weapons: [{name: Howitzer, damage: 95/115, area: 25/35, mount: fixed, heavy: true}]
