# yaml-language-server: $schema=../../schemas/model.json
# A machine that wears out. A saboteur would like it never to be serviced.
horizon: 10
start: good
states:
  good:
    work: { reward: 1, next: { good: 0.8, worn: 0.2 } }
    service: { reward: 0.3 }
  worn:
    work:
      - { probability: 0.7, reward: 0.6 }
      - { probability: 0.3, reward: 0, next: broken }
    service: { reward: 0.1, next: good }
  broken: terminal
targets:
  neglect: always:work
