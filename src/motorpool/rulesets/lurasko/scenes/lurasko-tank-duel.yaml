ruleset: lurasko
title: Across the salt pan
description: >-
  Two quick tanks meet one heavy one, dug in seven zones off. Each gunner must find the range
  before firing, and at that distance only the thick front plates are on show.
clutter: low
vehicles:
  - name: Lancer
    count: 2
    side: marchers
    zone: 0
    spd: 24
    weight: 44000
    armor: 60-85
    frontal: 80-115
    failure_factor: 35
    weapons: [{name: Long gun, damage: 120/120, heavy: true}]
    driver: {name: Driver}
    crew: {name: Gunlayer, dex: 7, int: 8}
  - name: Bastion
    side: wardens
    zone: 7
    hull_down: true
    spd: 14
    weight: 82000
    armor: 80-110
    frontal: 105-150
    failure_factor: 40
    weapons: [{name: Siege gun, damage: 105/130, heavy: true}]
    driver: {name: Orrin}
    crew: {name: Sefa, dex: 8, int: 9}
