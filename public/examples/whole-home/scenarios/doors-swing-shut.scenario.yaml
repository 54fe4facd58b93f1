version: 1
description: Each door swings shut 90 seconds after it is opened. A switch on it tells the robot, which opens it again.
limit: 2h
truth:
  in:ben: study
changes:
  - { when: ["NOT shut:{door}"], after: 90s, set: ["shut:{door}"] }
sensors:
  switch: { fact: "shut:{door}", period: 20s }
retries: 1
expect:
  - { eventually: ["delivered:{parcel}"], within: 1h }
