ruleset: sails
kind: person
name: Marine
might: 7
endurance: 6
swiftness: 5
max_lp: 8
weapons: [Boarding axe]
