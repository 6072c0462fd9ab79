ruleset: infinite
kind: person
name: Combat engineer
intelligence: 6
perception: 4
science: 5
computer: 4
firearms: 3
athletics: 2
drive: 2
specialties: [engineering, hacking, gun]
weapons: [{name: Carbine, damage: 3, range: 50, armor_piercing: 2}]
