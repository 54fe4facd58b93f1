version: 1
goal: [tea.ready]

skills:
  - name: fill-kettle
    description: Fill the kettle at the tap.
    postconditions: [kettle.full]
    idempotent: true
  - name: boil-water
    description: Switch the kettle on and wait.
    preconditions: [kettle.full]
    postconditions: [water.hot]
    idempotent: true
  - name: wash-cup
    description: Wash a cup.
    postconditions: [cup.clean]
    idempotent: true
  - name: brew-tea
    description: Pour hot water on the leaves.
    preconditions: [water.hot, cup.clean]
    postconditions: [tea.ready]
    idempotent: true
