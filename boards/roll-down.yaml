# Roll five marbles down a fan of holes, and win by the total. Skill hardly helps.
# Built with care, it will keep 25% to 34% from casual players, and 23% to 31% from the best player.
# Exactly as drawn, the house keeps about 30% from a casual player. An expert, who sets the ramp to
# angle 195.3 or its mirror image, only trims the edge to about 29%.
format: 1
name: Roll-down
units: cm
physics: 3d

table:
  shape: trapezoid
  bases: [60, 20]
  height: 80
  tilt: 8 # an 11 cm block under the narrow end
  restitution: 0.6

marble:
  diameter: 1.6

launcher: # a ramp that swivels: the player chooses only the direction
  at: [0, 37]
  angle: [160, 200]
  speed: 80

obstacles:
  - shape: circle # 3 mm nails
    diameter: 0.3
    restitution: 0.75
    at: [0, 10]
    grid: {columns: 7, rows: 7, spacing: [4, 3.5], stagger: true}

slots: # hole saws of 32, 51 and 76 mm: the smaller the hole, the more points
  - shape: circle
    diameter: 3.2
    at: [0, -6]
    grid: {columns: 3, rows: 1, spacing: [13, 0]}
    outcome: 50
  - shape: circle
    diameter: 5.1
    at: [0, -18]
    grid: {columns: 4, rows: 1, spacing: [12, 0]}
    outcome: [30, 20, 20, 30]
  - shape: circle
    diameter: 7.6
    at: [0, -31]
    grid: {columns: 5, rows: 1, spacing: [11, 0]}
    outcome: 10

rules:
  stake: 2
  turns: 5
  stuck: again
  paytable: # a prize is what the toy costs the stall
    - {from: 50, prize: 1, label: Bouncy ball}
    - {from: 100, prize: 2, label: Water pistol}
    - {from: 150, prize: 5, label: Kite}
    - {from: 200, prize: 20, label: Giant panda}

outcomes:
  10: {color: lightskyblue}
  20: {color: mediumseagreen}
  30: {color: gold}
  50: {color: tomato}
