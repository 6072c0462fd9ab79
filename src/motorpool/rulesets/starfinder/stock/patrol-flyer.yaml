ruleset: starfinder
kind: vehicle
name: Patrol flyer
level: 6
size: large
movement: [land, air]
hp: 70
hardness: 7
eac: 18
kac: 19
cover: improved
drive_speed_ft: 35
full_speed_ft: 700
piloting: 1
attack: -2
attack_full_speed: -4
passengers: 2
autopilot: 12
senses: [{name: darkvision, range_ft: 240}]
weapons: [{name: nose laser, damage: 2d8, damage_type: F, range_ft: 120, tied_to_controls: true}]
