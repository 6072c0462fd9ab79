ruleset: sails
kind: person
name: Mechanic
sage: 8
endurance: 5
weapons: [Spanner]
