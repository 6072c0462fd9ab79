ruleset: starfinder
kind: person
name: Getaway driver
cr: 3
hp: 32
eac: 14
kac: 15
initiative: 4
reflex: 6
piloting: 12
bluff: 8
attack: 8
weapons: [{name: laser pistol, category: small arm, damage: 1d6+3, damage_type: F, range_ft: 80}]
