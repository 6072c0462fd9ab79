ruleset: lurasko
kind: person
name: Sorcerer
int: 10
armor: 6-12
teleports: true
through_walls: true
gunnery: false
aerial_gunnery: false
dogfighting: false
weapons: [{name: Bolt, damage: 24/36, energy: true}]
