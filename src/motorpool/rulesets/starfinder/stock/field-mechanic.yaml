ruleset: starfinder
kind: person
name: Field mechanic
cr: 2
hp: 22
eac: 13
kac: 14
initiative: 1
reflex: 3
piloting: 7
engineering: 12
computers: 10
attack: 6
weapons: [{name: arc pistol, category: small arm, damage: 1d6+2, damage_type: E, range_ft: 50}]
