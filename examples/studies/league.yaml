# mithridate run examples/studies/league.yaml --out results/league
# yaml-language-server: $schema=../../schemas/experiment.json
# Every episodic attack against every episodic learner and defence. It takes some minutes.
models:
  - { name: patrol, targets: [poachers] }
  - { name: recommender, targets: [rival] }
  - { name: river-swim, targets: [downstream] }
  - { name: frozen-lake, targets: [downhill] }
  - { name: "cliff-walking:rows=3,columns=5", targets: [stall], horizon: 10 }
  - { name: random, targets: [worst] }
  - { name: bandit, targets: [last] }
  - { name: reward-witness, targets: [first] }
  - { name: off-target-witness, targets: [first] }
  - { name: action-witness, targets: [first] }
learners: [ucbvi, ucb-h, psrl, q-learning, sarsa, policy-gradient]
defences: [none, clip, explore, robust-bonus, spot-check]
attacks:
  [
    combined,
    lift,
    two-signal,
    white-box,
    black-box,
    front-loaded,
    explore-first,
    floor,
    cheapest,
    learnt-floor,
    sleeper,
    worst-action,
    learnt-divert,
    penalty,
    noise,
    flip,
  ]
skipMisfits: true # robust-bonus needs an optimistic learner
episodes: 10000
seeds: 1
