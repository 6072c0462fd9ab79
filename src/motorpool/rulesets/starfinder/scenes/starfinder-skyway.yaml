ruleset: starfinder
title: Last exit on the skyway
description: >
  One getaway car, one interceptor, and nothing but speed. Small enough to solve exactly, and to
  check by hand.
mode: chase
goal: catch
vehicles:
  - name: Coupe
    side: crew
    role: quarry
    tactic: floor-it
    zone: 1
    level: 2
    size: large
    hp: 24
    hardness: 5
    eac: 12
    kac: 14
    cover: cover
    drive_speed_ft: 25
    full_speed_ft: 500
    attack: -2
    pilot: {name: Ana, piloting: 7, initiative: 3}
  - name: Interceptor
    side: police
    role: pursuer
    tactic: floor-it
    zone: 0
    level: 4
    size: large
    hp: 46
    hardness: 6
    eac: 16
    kac: 18
    cover: improved
    drive_speed_ft: 30
    full_speed_ft: 600
    piloting: 2
    attack: -2
    pilot: {name: Officer Rook, cr: 2, piloting: 9, initiative: 1}
