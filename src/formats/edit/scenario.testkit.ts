export const SCENARIO_WORLD = `goal: [inside]
facts:
  door: { values: [open, closed], valid_for: 30s }
  battery: { type: number }
skills:
  - { name: look, observes: [door] }
  - { name: enter, preconditions: [door == open], postconditions: [inside] }
`;

export const SCENARIO = `# Shaky.
version: 1
runs: 20 # few
goal: [inside, done:look]
lifetimes: { door: never }
truth:
  door: { closed: 70%, open: 30% }
  battery: 50
changes:
  - { when: [door == open], after: 12s, set: [door = closed] }
  - { ramp: battery, by: -1, min: 0 }
sensors:
  eye: { fact: door, skill: look, accuracy: 80% } # cheap
  battery:
    period: 5s
skills:
  look: { failure_rate: 5% }
events:
  - { at: 2s, type: observe, key: door, value: open }
expect:
  - always: [battery > 0, door != closed]
  - { skill: look, before: enter }
`;
