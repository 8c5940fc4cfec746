# Choose where to drop a marble through dowels to nine slots. Skill hardly helps.
# Built with care, it will keep 22% to 31% from casual players, and 18% to 26% from the best player.
# Exactly as drawn, the house keeps about 25% from a casual player. An expert, who drops at place 8.8
# along the line, only trims the edge to about 23%, and other places do much the same.
format: 1
name: Plinko
units: cm
physics: 3d

table:
  shape: rectangle
  width: 45
  height: 70
  tilt: 30 # a 35 cm prop under the top end
  restitution: 0.6
  lid: 2.4 # a clear acrylic sheet

target: {shape: rectangle, width: 45, height: 3, at: [0, -33.5]} # the slots, so that none miss by area

marble:
  diameter: 1.6

launcher: # let go from rest, anywhere on this line
  at: [-12, 33]
  to: [12, 33]
  angle: 180
  speed: 0

obstacles:
  - shape: circle # 12 mm dowels, halved where they meet the walls
    diameter: 1.2
    at: [0, 3]
    grid: {columns: 10, rows: 11, spacing: [5, 4.5], stagger: true}
  - shape: rail # strips, which lead to the slots and end just above them
    points: [[0, -0.7], [0, 5]]
    thickness: 0.6
    at: [0, -31]
    grid: {columns: 8, rows: 1, spacing: [5, 0]}

slots:
  - shape: rectangle
    width: 5
    height: 3
    at: [0, -33.5]
    grid: {columns: 9, rows: 1, spacing: [5, 0]}
    outcome: [0.25, double, 0.50, 0, 2, 0, 0.50, double, 0.25]

rules:
  stake: 2
  turns: 3

outcomes:
  2: {color: gold}
  0.50: {color: mediumseagreen}
  0.25: {color: lightskyblue}
  0: {color: lightgray}
  double: {multiply: 2, color: orchid} # doubles what the earlier marbles won
