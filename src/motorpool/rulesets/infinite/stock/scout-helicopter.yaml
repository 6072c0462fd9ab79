ruleset: infinite
kind: vehicle
name: Scout helicopter
type: heavy
rank: C
points: 2000
specialty: aircraft
size: 20
structure: 22
armor: 2
hardness: 3
speed: 300
mobility: good
flies: true
weight: 2500
passengers: 3
weapons: [{name: Chin gun, damage: 7, range: 150, ammo: 20}]
