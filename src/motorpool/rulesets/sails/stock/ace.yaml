ruleset: sails
kind: person
name: Ace
swiftness: 8
awareness: 6
weapons: [{name: Sidearm, range: near, trait: awareness}]
