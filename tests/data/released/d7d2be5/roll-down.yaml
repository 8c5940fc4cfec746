# Roll five marbles down a fan of holes, and win by the total. An expert cuts the edge, but still loses.
# The house keeps about 27% from a casual player. An expert, who sets the chute to angle 190.4
# or its mirror image, cuts the edge to about 8%.
format: 1
name: Roll-down
units: cm
physics: 3d

table:
  shape: trapezoid
  bases: [60, 20]
  height: 80
  tilt: 10 # a 14 cm block under the narrow end
  restitution: 0.6

marble:
  diameter: 1.6

launcher: # a chute that swivels: the player chooses only the direction
  at: [0, 37]
  angle: [165, 195]
  speed: 50

obstacles:
  - shape: circle # 3 mm nails
    diameter: 0.3
    restitution: 0.75
    at: [0, 17]
    grid: {columns: 5, rows: 5, spacing: [4.4, 4], stagger: true}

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
  paytable: # a prize is what the toy costs the stall
    - {from: 50, prize: 1, label: Bouncy ball}
    - {from: 80, prize: 3, label: Water pistol}
    - {from: 110, prize: 6, label: Kite}
    - {from: 150, prize: 20, label: Giant panda}

outcomes:
  10: {color: lightskyblue}
  20: {color: mediumseagreen}
  30: {color: gold}
  50: {color: tomato}
