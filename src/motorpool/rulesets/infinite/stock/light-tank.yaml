ruleset: infinite
kind: vehicle
name: Light tank
type: heavy
rank: C
points: 1500
specialty: tank
size: 24
structure: 32
armor: 5
hardness: 6
threshold: 2
speed: 60
mobility: clumsy
weight: 30000
passengers: 3
hazard_proof: true
weapons:
  - {name: Machine gun, damage: 9, range: 100, armor_piercing: 2}
  - {name: Main gun, type: cannon, damage: 12, range: 200, radius: 4, ammo: 6}
