ruleset: starfinder
kind: vehicle
name: Survey mole
level: 7
size: huge
movement: [land, burrow]
hp: 110
hardness: 10
eac: 17
kac: 21
cover: total
drive_speed_ft: 15
full_speed_ft: 250
burrow_speed_ft: 10
burrow_full_speed_ft: 60
piloting: -3
attack: -3
attack_full_speed: -5
passengers: 3
airless: true
stealth: -2
extradimensional_storage: true
expansion_bays: [science lab]
