ruleset: starfinder
title: Ambush at Cinder Gap
goal: wreck
description: >
  The crew's ore transport is crawling into the gap with a raider truck and three bikes on its
  tail. A gun van waits behind the rocks ahead: reveal it when it moves or fires. A side that
  loses all its vehicles is beaten.
map: {width: 60, height: 30}
terrain:
  - {name: Haul road, kind: road, at: [0, 12], width: 60, height: 7}
  - {name: North rocks, at: [34, 5], width: 4, height: 5, hardness: 15}
  - {name: South rocks, at: [38, 21], width: 5, height: 4, hardness: 15}
  - {name: Boulder, at: [47, 12], width: 2, height: 2, hardness: 15, hp: 60}
  - {name: Scree, kind: difficult, at: [22, 21], width: 8, height: 5}
vehicles:
  - name: Transport
    side: crew
    tactic: ram
    at: [24, 14]
    heading: east
    motion: driving
    level: 5
    size: huge
    hp: 125
    hardness: 7
    eac: 14
    kac: 16
    cover: cover
    drive_speed_ft: 20
    full_speed_ft: 400
    piloting: -2
    attack: -2
    attack_full_speed: -5
    passengers: 5
    autocontrol: true
    autopilot: 9
    expansion_bays: [cargo]
    weapons:
      - {name: rivet cannon, damage: 3d8+2, damage_type: P, range_ft: 80, critical: knockdown}
    pilot:
      name: Ana
      stamina: 24
      hp: 28
      resolve: 5
      eac: 16
      kac: 17
      initiative: 4
      reflex: 8
      dexterity: 4
      piloting: 12
      acrobatics: 9
      attack: 7
      weapons: [{name: laser pistol, category: small arm, damage: 1d6+2, damage_type: F, range_ft: 80}]
    crew:
      - name: Bo
        stamina: 36
        hp: 32
        resolve: 4
        eac: 17
        kac: 19
        initiative: 2
        reflex: 3
        dexterity: 3
        piloting: 5
        athletics: 11
        attack: 8
        weapons:
          - {name: slug rifle, damage: 1d10+4, damage_type: P, range_ft: 70}
          - {name: breaching axe, category: advanced melee, damage: 1d10+7, damage_type: S}
      - name: Cy
        stamina: 28
        hp: 28
        resolve: 5
        eac: 15
        kac: 16
        initiative: 3
        reflex: 7
        piloting: 9
        engineering: 12
        computers: 11
        attack: 6
        weapons: [{name: arc carbine, damage: 1d8+4, damage_type: E, range_ft: 60}]
      - name: Dee
        stamina: 24
        hp: 26
        resolve: 6
        eac: 15
        kac: 16
        initiative: 5
        reflex: 6
        piloting: 4
        acrobatics: 12
        perception: 10
        attack: 7
        weapons: [{name: hunting laser, damage: 1d8+4, damage_type: F, range_ft: 120}]
  - name: Truck
    side: raiders
    tactic: ram
    at: [6, 14]
    heading: east
    motion: driving
    level: 4
    size: large
    hp: 48
    hardness: 5
    eac: 14
    kac: 16
    cover: cover
    drive_speed_ft: 25
    full_speed_ft: 450
    attack: -2
    attack_full_speed: -4
    passengers: 3
    pilot: {name: Grist, cr: 3, hp: 34, eac: 14, kac: 16, initiative: 1, reflex: 4, piloting: 10}
    crew:
      - name: Mags
        cr: 3
        hp: 36
        eac: 14
        kac: 16
        initiative: 2
        reflex: 5
        piloting: 6
        attack: 11
        weapons: [{name: scrap rifle, damage: 2d6+6, damage_type: P, range_ft: 70}]
  - name: Bike
    count: 3
    side: raiders
    tactic: shoot
    at: [10, 8]
    heading: east
    motion: driving
    level: 2
    size: medium
    hp: 16
    hardness: 4
    eac: 12
    kac: 13
    drive_speed_ft: 30
    full_speed_ft: 500
    piloting: 2
    attack: -1
    attack_full_speed: -3
    passengers: 0
    pilot:
      name: Rider
      cr: 1
      hp: 18
      eac: 12
      kac: 13
      initiative: 3
      reflex: 4
      piloting: 7
      attack: 9
      weapons: [{name: machine pistol, category: small arm, damage: 1d8+5, damage_type: P, range_ft: 50}]
  - name: Ambush Van
    side: raiders
    tactic: ambush
    hidden: true
    at: [44, 22]
    heading: north
    level: 4
    size: large
    hp: 44
    hardness: 5
    eac: 14
    kac: 16
    cover: cover
    drive_speed_ft: 25
    full_speed_ft: 400
    attack: -2
    attack_full_speed: -4
    passengers: 2
    weapons: [{name: roof laser, damage: 2d8+3, damage_type: F, range_ft: 100}]
    pilot: {name: Sull, cr: 2, hp: 24, eac: 13, kac: 15, reflex: 3, piloting: 9}
    crew: [{name: Pike, cr: 2, hp: 24, eac: 13, kac: 15, initiative: 1, reflex: 3, attack: 10}]
