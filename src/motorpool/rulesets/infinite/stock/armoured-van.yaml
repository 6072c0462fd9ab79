ruleset: infinite
kind: vehicle
name: Armoured van
type: heavy
rank: D
points: 1000
specialty: car
size: 14
structure: 24
armor: 3
hardness: 3
speed: 100
weight: 3200
passengers: 6
hackable: true
