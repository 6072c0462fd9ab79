ruleset: infinite
kind: vehicle
name: Courier bike
type: light
rank: D
points: 500
specialty: motorcycle
size: 7
structure: 10
hardness: 1
speed: 110
mobility: good
weight: 180
passengers: 1
