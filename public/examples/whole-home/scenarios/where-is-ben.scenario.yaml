version: 1
description: The plan hopes that Ben is in the study. Wherever he really is, the parcels arrive and the washing is done.
runs: 6
truth:
  "in:ben": { kitchen: 40%, living: 40%, study: 20% }
expect:
  - always: [battery >= 0]
  - cost_at_most: 32
