ruleset: sails
kind: vehicle
name: Land ironclad
scale: large
bonus: [might, power]
armor: heavy
weapons:
  - {name: Turret gun, range: far}
  - {name: Steam jet, range: close, tribulations: [impaired]}
