ruleset: sails
kind: vehicle
name: Starfighter
figure: aircraft
scale: standard
bonus: [power, swiftness]
weapons:
  - {name: Pulse cannon, range: near}
  - {name: Ion lance, range: near, tribulations: [frozen]}
