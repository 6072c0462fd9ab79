ruleset: starfinder
kind: vehicle
name: Ore transport
level: 5
size: huge
hp: 85
hardness: 7
eac: 14
kac: 16
cover: cover
drive_speed_ft: 20
full_speed_ft: 400
piloting: -2
attack: -2
attack_full_speed: -5
passengers: 5
autocontrol: true
autopilot: 9
expansion_bays: [cargo]
weapons: [{name: rivet cannon, damage: 2d8+2, damage_type: P, range_ft: 80}]
