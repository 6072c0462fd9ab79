ruleset: lurasko
kind: vehicle
name: Dragonfly
type: aircraft
spd: 60
agi: 6
pwr: 3
efn: 2
max_energy: 25
seats: 6
side_entry: true
weight: 11000
armor: 30-45
failure_factor: 18
weapons:
  - {name: Chin gun, damage: 30/50, mount: turret, full_auto: true}
  - {name: Rocket pod, damage: 55/85, area: 20/32}
