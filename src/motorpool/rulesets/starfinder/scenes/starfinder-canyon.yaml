ruleset: starfinder
title: Glass Canyon
description: >
  A courier runs the canyon with two patrol skiffs behind. There is a rockfall, a dust bank, and a
  culvert that cuts a corner for anyone who dares it. The patrol means to run it off the road.
mode: chase
zones:
  - {zone: 2, name: Loose ledge, trick: {name: bring down the ledge, harder: 2, penalty: -4}}
  - {zone: 3, name: Rockfall, hazard: {name: Falling rock, cr: 3, effect: both}}
  - {zone: 4, name: The long bend, modifier: -2, actions: [speed up]}
  - {zone: 4, name: Culvert, route: Culvert, shortcut: speed, hazard: {name: A grate, cr: 2, once: true}}
  - {zone: 6, name: Dust bank, concealment: partial}
vehicles:
  - name: Courier
    side: crew
    role: quarry
    tactic: flee
    zone: 1
    level: 3
    size: large
    hp: 36
    hardness: 5
    eac: 14
    kac: 15
    cover: cover
    drive_speed_ft: 25
    full_speed_ft: 550
    piloting: 1
    attack: -2
    passengers: 1
    pilot: {name: Ana, stamina: 18, hp: 22, resolve: 4, eac: 15, kac: 16, initiative: 4, piloting: 9}
  - name: Skiff
    count: 2
    side: patrol
    role: pursuer
    tactic: chase
    zone: 0
    level: 3
    size: large
    movement: [hover]
    hp: 30
    hardness: 5
    eac: 13
    kac: 15
    cover: partial
    drive_speed_ft: 30
    full_speed_ft: 500
    attack: -2
    passengers: 1
    pilot: {name: Warden, cr: 2, hp: 22, eac: 13, kac: 14, initiative: 1, piloting: 8}
