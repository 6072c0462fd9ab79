ruleset: infinite
kind: vehicle
name: Line robot
type: robot
rank: B
points: 3000
size: 30
structure: 36
armor: 3
hardness: 4
threshold: 2
speed: 90
mobility: good
reach: 6
weapons:
  - {name: Rail rifle, damage: 6, range: 80, armor_piercing: 3, ammo: 12}
  - {name: Knife, type: melee, damage: 4, damage_type: slashing, size: 6}
