ruleset: sails
kind: vehicle
name: Stagecoach
scale: standard
bonus: [endurance, might]
power_dice: {might: 2, swiftness: 2}
stations: [co-pilot]
