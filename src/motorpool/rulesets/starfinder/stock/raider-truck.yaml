ruleset: starfinder
kind: vehicle
name: Raider truck
level: 4
size: large
hp: 48
hardness: 5
eac: 14
kac: 16
cover: cover
drive_speed_ft: 25
full_speed_ft: 450
attack: -2
attack_full_speed: -4
passengers: 3
