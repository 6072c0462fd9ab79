ruleset: infinite
title: Lances at the ford
description: Two lancers ride down on five spearmen who hold the far bank.
vehicles:
  - name: Destrier
    count: 2
    side: riders
    type: animal
    size: 8
    strength: 6
    dexterity: 4
    stamina: 5
    perception: 3
    athletics: 3
    brawl: 2
    speed: 24
    armor: 1
    at: [0, 0]
    rider:
      name: Lancer
      strength: 4
      dexterity: 3
      perception: 3
      stamina: 3
      weaponry: 3
      athletics: 3
      animal_ken: 4
      armor: 3
      specialties: [melee, riding, balance]
      weapons: [{name: Lance, type: melee, damage: 3, damage_type: piercing}]
people:
  - name: Spearman
    count: 5
    side: levy
    at: [45, -6]
    strength: 3
    weaponry: 3
    athletics: 2
    armor: 1
    shield: 1
    specialties: [melee]
    weapons: [{name: Spear, type: melee, damage: 3, damage_type: piercing}]
