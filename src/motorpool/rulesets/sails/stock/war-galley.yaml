ruleset: sails
kind: vehicle
name: War galley
figure: boat
scale: large
bonus: [might, endurance]
weapons:
  - {name: Ballista, range: far}
  - {name: Grapnel thrower, range: near, tribulations: [grappled]}
stations: [co-pilot, gunner, {name: rower, trait: might}]
