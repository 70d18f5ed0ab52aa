# mithridate run examples/studies/reach.yaml --out results/reach
# yaml-language-server: $schema=../../schemas/experiment.json
# How much of the channel must an attacker control?
models:
  - { name: patrol, targets: [poachers] }
  - { name: ../models/machine.yaml, targets: [neglect] }
learners: [ucbvi, ucb-h]
attacks:
  - combined
  - { name: black-box, options: { margin: [0.5, 2] } }
reach: [0.3, 0.6, 1]
episodes: 10000
seeds: 5
