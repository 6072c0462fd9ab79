ruleset: sails
kind: vehicle
name: Courser
figure: steed
scale: personal
bonus: [swiftness]
power_dice: {endurance: 1, might: 1, swiftness: 2}
exposed: true
stations: []
