ruleset: starfinder
title: The payroll job
description: >
  The crew have drawn level with a payroll wagon on the ring road. They mean to pull alongside,
  leap across and take the controls before it breaks away.
mode: chase
zones:
  - {zone: 3, name: Market traffic, modifier: -2, actions: [speed up], cover: partial}
  - {zone: 5, name: Roadworks, hazard: {name: An open trench, cr: 2, effect: off course}}
vehicles:
  - name: Runabout
    side: crew
    role: pursuer
    tactic: board
    zone: 0
    level: 3
    size: large
    hp: 34
    hardness: 5
    eac: 14
    kac: 15
    cover: partial
    drive_speed_ft: 30
    full_speed_ft: 600
    piloting: 1
    attack: -1
    passengers: 3
    pilot: {name: Ana, stamina: 18, hp: 22, resolve: 4, eac: 15, kac: 16, initiative: 4, piloting: 9}
    crew:
      - name: Bo
        stamina: 27
        hp: 25
        resolve: 4
        eac: 15
        kac: 17
        initiative: 2
        piloting: 5
        athletics: 11
        attack: 7
        weapons: [{name: breaching axe, category: advanced melee, damage: 1d10+6, damage_type: S}]
  - name: Wagon
    side: bank
    role: quarry
    tactic: flee
    zone: 0
    level: 3
    size: large
    hp: 45
    hardness: 7
    eac: 13
    kac: 14
    cover: improved
    drive_speed_ft: 20
    full_speed_ft: 450
    attack: -2
    passengers: 2
    extradimensional_storage: true
    pilot:
      name: Teller
      cr: 2
      hp: 22
      eac: 13
      kac: 14
      initiative: 1
      piloting: 10
      attack: 8
      weapons: [{name: service pistol, category: small arm, damage: 1d6+3, damage_type: P, range_ft: 50}]
