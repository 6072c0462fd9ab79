ruleset: infinite
title: 废港机甲决斗 (Duel in the dead port)
description: >
  Two combat robots meet among the cranes. 青鸾 has the better gun; 铁犀 charges, wrestles it
  off its guard, and then swings the axe. The first to be wrecked loses.
goal: wreck
obstacles:
  - {name: 吊车, at: [30, 25], size: 50, hardness: 8}
vehicles:
  - name: 青鸾
    side: 轮回小队
    type: robot
    rank: B
    points: 3000
    size: 30
    structure: 45
    armor: 3
    hardness: 4
    threshold: 2
    speed: 90
    mobility: good
    handling: 10
    reach: 6
    at: [0, 0]
    weapons:
      - {name: 磁轨步枪, damage: 16, range: 80, armor_piercing: 7, ammo: 16}
      - {name: 短刀, type: melee, damage: 4, damage_type: slashing, size: 6}
    pilot: {name: 林晚, dexterity: 7, perception: 5, intelligence: 9, composure: 4, drive: 6}
  - name: 铁犀
    side: 守卫
    type: robot
    rank: B
    points: 3500
    size: 40
    structure: 54
    armor: 3
    hardness: 5
    threshold: 2
    speed: 100
    acceleration: 30
    mobility: good
    reach: 8
    at: [60, 0]
    heading: west
    tactic: wrestler
    weapons:
      - {name: 热能斧, type: melee, damage: 20, damage_type: slashing, armor_piercing: 7, size: 9}
    pilot: {name: 石坚, dexterity: 6, perception: 6, intelligence: 9, stamina: 4, drive: 6}
