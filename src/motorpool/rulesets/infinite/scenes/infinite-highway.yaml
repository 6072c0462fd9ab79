ruleset: infinite
title: The night highway
description: >
  The party's van runs east with two bikers closing from behind, while a pickup comes at it
  head-on in its own lane. There is time for a few shots before they meet. Get 400 m clear of them all.
mode: chase
vehicles:
  - name: Van
    side: party
    role: quarry
    type: heavy
    rank: D
    size: 14
    structure: 24
    armor: 2
    hardness: 4
    speed: 120
    weight: 2200
    at: [0, 0]
    current_speed: 60
    weapons: [{name: Tail gun, damage: 5, range: 60, armor_piercing: 2}]
    pilot: {name: Mara, dexterity: 4, perception: 3, intelligence: 5, stamina: 3, drive: 5}
  - name: Pickup
    side: raiders
    role: pursuer
    type: heavy
    rank: D
    points: 500
    size: 12
    structure: 16
    armor: 1
    hardness: 2
    speed: 90
    weight: 1800
    at: [390, 0]
    heading: west
    current_speed: 40
    pilot: {name: Brick, dexterity: 3, perception: 2, intelligence: 3, stamina: 4, drive: 3}
  - name: Bike
    count: 2
    side: raiders
    role: pursuer
    type: light
    rank: D
    size: 7
    structure: 10
    hardness: 1
    speed: 100
    mobility: good
    weight: 190
    at: [-90, 6]
    current_speed: 60
    weapons: [{name: Fork gun, damage: 4, range: 40}]
    pilot: {name: Biker, dexterity: 4, perception: 3, intelligence: 3, drive: 4, armor: 1}
