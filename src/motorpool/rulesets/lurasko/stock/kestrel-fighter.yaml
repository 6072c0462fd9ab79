ruleset: lurasko
kind: vehicle
name: Kestrel
type: aircraft
spd: 130
lowest_sc: 1
agi: 4
pwr: 4
efn: 4
max_energy: 45
seats: 1
weight: 6500
armor: 20-35
failure_factor: 12
weapons: [{name: Wing guns, damage: 64/50, full_auto: true}]
