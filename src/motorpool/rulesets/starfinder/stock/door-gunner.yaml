ruleset: starfinder
kind: person
name: Door gunner
cr: 3
hp: 38
eac: 14
kac: 16
initiative: 2
reflex: 4
dexterity: 4
piloting: 5
attack: 11
weapons: [{name: slug rifle, damage: 1d10+3, damage_type: P, range_ft: 70}]
