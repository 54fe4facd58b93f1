version: 1
goal: [clothes.dry]

skills:
  - name: load
    description: Put the clothes in the washing machine.
    postconditions: [machine.full]
    idempotent: true
    duration: 1m
  - name: wash
    description: Run the washing machine.
    preconditions: [machine.full]
    postconditions: [clothes.clean]
    idempotent: true
    duration: 40m
  - name: dry
    description: Dry the clean clothes.
    preconditions: [clothes.clean]
    postconditions: [clothes.dry]
    idempotent: true
    duration: 1h
