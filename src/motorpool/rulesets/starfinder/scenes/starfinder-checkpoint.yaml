ruleset: starfinder
title: Running the checkpoint
description: >
  Two smugglers have reached their crawler, but it is cold and three guards are closing on foot.
  They must start it, get round the barriers and outrun one last volley. Distances are in metres.
units: metres
goal: wreck
map: {width: 40, height: 20}
terrain:
  - {name: North barrier, at: [20, 0], width: 1, height: 9, hardness: 8, hp: 30, cover: partial}
  - {name: South barrier, at: [20, 14], width: 1, height: 6, hardness: 8, hp: 30, cover: partial}
  - {name: Crates, at: [11, 13], width: 2, height: 1, hardness: 3, hp: 10, size: small}
  - {name: Mud, kind: difficult, at: [26, 1], width: 6, height: 5}
vehicles:
  - name: Crawler
    side: smugglers
    tactic: flee
    at: [3, 10]
    heading: east
    running: false
    start_actions: 2
    level: 3
    size: huge
    hp: 40
    hardness: 4
    eac: 12
    kac: 14
    cover: improved
    drive_speed_ft: 6 m
    full_speed_ft: 90 m
    piloting: -1
    attack: -2
    attack_full_speed: -4
    passengers: 3
    pilot: {name: Ilsa, stamina: 14, hp: 16, resolve: 3, eac: 13, kac: 14, initiative: 3, piloting: 9}
    crew:
      - name: Tam
        stamina: 16
        hp: 18
        resolve: 3
        eac: 14
        kac: 15
        initiative: 2
        piloting: 4
        attack: 5
        weapons: [{name: carbine, damage: 1d8+2, damage_type: P, range_ft: 18 m}]
people:
  - name: Guard
    count: 2
    side: customs
    tactic: shoot
    at: [22, 6]
    cr: 2
    hp: 23
    eac: 13
    kac: 15
    initiative: 1
    reflex: 2
    attack: 8
    weapons: [{name: laser rifle, damage: 1d8+3, damage_type: F, range_ft: 30 m}]
  - name: Sergeant
    side: customs
    tactic: board
    at: [15, 16]
    cr: 3
    hp: 36
    eac: 14
    kac: 16
    initiative: 2
    reflex: 3
    piloting: 6
    athletics: 11
    attack: 9
    weapons: [{name: shock baton, category: basic melee, damage: 1d8+4, damage_type: E}]
