ruleset: sails
kind: person
name: Sharpshooter
awareness: 8
max_lp: 5
weapons: [{name: Long rifle, range: far, trait: awareness}]
