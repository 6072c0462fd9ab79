ruleset: sails
title: Running the blockade
description: >-
  A courier with a hold full of medicine drops out of the ring's shadow, straight into a picket
  of two interceptors. Their ion lances can lock its drive solid.
mode: fight
range: far
vehicles:
  - name: Long Odds
    figure: aircraft
    side: couriers
    scale: large
    bonus: [power, swiftness]
    armor: light
    weapons:
      - {name: Dorsal turret, range: far}
      - {name: Ventral turret, range: near}
      - {name: Flak pod, range: near}
    cargo: [{name: Medicine, weight: light, count: 3}]
    pilot: {name: Juno, swiftness: 7}
    crew:
      - {name: Pell, station: gunner}
      - {name: Sixpence, station: engineer, sage: 7}
  - name: Interceptor
    figure: aircraft
    count: 2
    side: blockade
    scale: standard
    bonus: [power, swiftness]
    traits: {endurance: 3, power: 7, swiftness: 4}
    max_lp: 8
    tactic: veteran
    weapons:
      - {name: Pulse cannon, range: near}
      - {name: Ion lance, range: near, tribulations: [frozen]}
    pilot: {name: Picket, swiftness: 5}
