ruleset: lurasko
title: Four over the strait
description: >-
  Two nimble interceptors against two fast, strong climbers. Nobody can fire without advantage,
  and two degrees of it make a clear shot.
vehicles:
  - name: Kestrel
    count: 2
    side: coast guard
    type: aircraft
    step: 0
    spd: 130
    lowest_sc: 1
    agi: 4
    pwr: 4
    efn: 4
    max_energy: 45
    seats: 1
    weight: 6500
    armor: 20-35
    failure_factor: 12
    weapons: [{name: Wing guns, damage: 64/50, full_auto: true}]
    pilot: {name: Warden, dex: 8, parachute: true}
  - name: Harrier
    count: 2
    side: corsairs
    type: aircraft
    step: 12
    spd: 160
    lowest_sc: 1
    agi: 3
    pwr: 7
    efn: 2
    max_energy: 60
    seats: 1
    weight: 9000
    armor: 25-40
    failure_factor: 14
    weapons: [{name: Arc lance, damage: 66/55, energy: true}]
    pilot: {name: Corsair, dex: 8}
