ruleset: sails
kind: vehicle
name: Star dreadnought
figure: aircraft
scale: massive
bonus: [endurance, might, power]
weapons:
  - {name: Spinal lance, range: far}
  - {name: Broadside, range: near}
  - {name: Tractor beam, range: near, tribulations: [grappled]}
  - {name: Point defence, range: close}
