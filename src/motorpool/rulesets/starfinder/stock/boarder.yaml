ruleset: starfinder
kind: person
name: Boarder
cr: 2
hp: 26
eac: 13
kac: 15
initiative: 3
reflex: 4
piloting: 6
athletics: 12
attack: 9
weapons: [{name: boarding pike, category: advanced melee, damage: 1d8+5, damage_type: P, reach: true}]
