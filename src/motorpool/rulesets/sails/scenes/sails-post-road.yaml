ruleset: sails
title: The post road
description: >-
  The night mail carries a strongbox that weighs it down, and two riders have broken from the
  trees. If either draws level, the coach is caught. Lighten it with 'gm set "Night Mail" cargo 0'.
mode: chase
goal: catch
range: far
vehicles:
  - name: Night Mail
    side: post
    role: quarry
    scale: standard
    bonus: [endurance, swiftness]
    power_dice: {might: 1, swiftness: 3}
    cargo:
      - {name: Strongbox, weight: heavy}
      - {name: Mailbag, weight: light, count: 5}
    pilot: {name: Hester, swiftness: 5}
    crew:
      - name: Osric
        awareness: 6
        weapons: [{name: Fowling piece, range: far, trait: awareness}]
  - name: Courser
    figure: steed
    count: 2
    side: highwaymen
    role: pursuer
    scale: personal
    bonus: [swiftness]
    power_dice: {endurance: 1, might: 2, swiftness: 1}
    exposed: true
    tactic: veteran
    pilot:
      name: Rider
      max_lp: 4
      weapons: [{name: Horse pistol, range: near, trait: awareness}]
