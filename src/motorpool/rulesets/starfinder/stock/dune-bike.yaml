ruleset: starfinder
kind: vehicle
name: Dune bike
level: 2
size: medium
hp: 16
hardness: 4
eac: 12
kac: 13
drive_speed_ft: 30
full_speed_ft: 500
piloting: 2
attack: -1
attack_full_speed: -3
passengers: 0
