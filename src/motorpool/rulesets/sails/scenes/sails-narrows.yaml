ruleset: sails
title: Ambush in the narrows
description: >-
  A reef raider slips out from behind the headland and means to take the survey sloop whole.
  The sloop has the longer guns; the raider has grapnels and cutlasses.
mode: fight
range: far
vehicles:
  - name: Marigold
    figure: boat
    side: surveyors
    scale: large
    bonus: [power, swiftness]
    weapons:
      - {name: Bow chaser, range: far}
      - {name: Swivel gun, range: near}
      - {name: Chain shot, range: near, tribulations: [torn rigging]}
    pilot: {name: Isaura, swiftness: 6, might: 5, weapons: [Sabre]}
    crew:
      - {name: Tobin, station: gunner, might: 5}
      - {name: Wren, sage: 6, survival: 5}
  - name: Moray
    figure: boat
    side: raiders
    scale: large
    bonus: [might, power]
    tactic: boarder
    weapons:
      - {name: Carronade, range: near}
    pilot: {name: Captain Skerry, swiftness: 5, might: 6, weapons: [Boarding axe]}
    crew:
      - {name: Cutthroat, count: 2, might: 6, swiftness: 6, max_lp: 4, weapons: [Cutlass]}
