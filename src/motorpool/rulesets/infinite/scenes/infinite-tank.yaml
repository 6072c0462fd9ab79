ruleset: infinite
title: Four against a tank
description: >
  A tank holds the square. The party has one launcher, one heavy rifle that can reach the
  driver, an axe that can open the hull, and an engineer who can find the fuel tank.
goal: wreck
party: party
settings: {share_weak_spots: true}
people:
  - name: Imre
    side: party
    at: [0, 0]
    dexterity: 5
    perception: 4
    stamina: 3
    firearms: 5
    athletics: 3
    armor: 2
    specialties: [cannon]
    weapons: [{name: Launcher, type: cannon, damage: 10, range: 60, armor_piercing: 9, ammo: 4}]
  - name: Sana
    side: party
    at: [-10, 25]
    dexterity: 6
    perception: 5
    stamina: 3
    firearms: 5
    athletics: 3
    armor: 1
    specialties: [gun]
    weapons: [{name: Heavy rifle, damage: 7, range: 150, armor_piercing: 7, penetrating: true}]
  - name: Dov
    side: party
    at: [30, -20]
    strength: 7
    dexterity: 4
    perception: 3
    stamina: 6
    weaponry: 5
    athletics: 4
    armor: 3
    specialties: [melee]
    weapons:
      - {name: Axe, type: melee, damage: 5, damage_type: slashing, armor_piercing: 5, size: 5}
  - name: Pell
    side: party
    at: [-5, -15]
    dexterity: 3
    perception: 4
    intelligence: 6
    science: 5
    computer: 4
    firearms: 3
    athletics: 2
    specialties: [engineering, hacking, gun]
    weapons: [{name: Carbine, damage: 3, range: 50, armor_piercing: 2}]
vehicles:
  - name: Tank
    side: garrison
    type: heavy
    rank: C
    points: 1500
    size: 24
    structure: 56
    armor: 5
    hardness: 6
    threshold: 2
    speed: 60
    mobility: clumsy
    weight: 30000
    hazard_proof: true
    at: [70, 0]
    heading: west
    weapons:
      - {name: Machine gun, damage: 9, range: 100, armor_piercing: 2}
      - {name: Main gun, type: cannon, damage: 12, range: 200, radius: 4, ammo: 6}
    pilot: {name: Sergeant Roake, dexterity: 3, perception: 4, intelligence: 6, drive: 6}
