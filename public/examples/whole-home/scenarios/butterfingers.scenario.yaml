version: 1
description: Any parcel may slip, the laundry door sticks, and the robot mishears where people are. It tries again.
runs: 5
retries: 3
limit: 2h
truth:
  # Drawn for each person, except that a key which is spelt out wins.
  "in:{person}": { kitchen: 50%, living: 50% }
  in:ada: study
sensors:
  ears: { fact: "in:{person}", skill: find, accuracy: 90% }
skills:
  pick-up: { failure_rate: 20% }
  open(laundry): { failure_rate: 40% }
expect:
  - always: [battery >= 0]
  - success_rate: 80%
