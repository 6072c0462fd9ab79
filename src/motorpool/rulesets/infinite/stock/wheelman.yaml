ruleset: infinite
kind: person
name: Wheelman
dexterity: 4
perception: 3
intelligence: 4
composure: 3
drive: 4
athletics: 2
firearms: 2
specialties: [vehicle, gun]
weapons: [{name: Pistol, damage: 2, range: 20}]
