ruleset: sails
kind: vehicle
name: War galley
scale: large
bonus: [might, endurance]
weapons:
  - {name: Ballista, range: far}
  - {name: Grapnel thrower, range: near, tribulations: [grappled]}
stations: [co-pilot, gunner, {name: rower, trait: might}]
