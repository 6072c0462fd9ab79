ruleset: infinite
kind: person
name: Robot ace
dexterity: 7
perception: 6
intelligence: 9
composure: 4
drive: 6
athletics: 3
specialties: [robot, grapple]
