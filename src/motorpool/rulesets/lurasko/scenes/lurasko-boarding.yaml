ruleset: lurasko
title: Open the tin
description: >-
  Four sappers rush an armored carrier in a ruined street. Nothing that they carry will pierce
  it, so they must climb on, force the hatch and wreck the controls before its gun finds them.
open_ground: false
obstacles: true
party: sappers
vehicles:
  - name: Tortoise
    side: garrison
    step: 3
    spd: 12
    weight: 30000
    armor: 70-90
    failure_factor: 20
    seats: 4
    weapons: [{name: Cupola gun, damage: 22/34, full_auto: true}]
    driver: {name: Brandt}
    crew: [{name: Yeva, role: gunner}, {name: Guard, role: passenger}]
people:
  - name: Sapper
    count: 4
    side: sappers
    step: 0
    dex: 8
    climbing: 1
    weapons:
      - {name: Carbine, damage: 20/32}
      - {name: Pry hammer, damage: 24/50, melee: true}
