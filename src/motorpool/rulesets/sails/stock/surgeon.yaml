ruleset: sails
kind: person
name: Surgeon
survival: 8
sage: 5
