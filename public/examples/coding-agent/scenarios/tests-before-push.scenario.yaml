version: 1
description: An agent that obeys the gate runs the tests after the last edit, and only then pushes.
goal: [done:push]
events:
  - { at: 0s, type: skill, skill: edit, result: success }
truth:
  code.untested: true
expect:
  - { skill: run-tests, before: push }
  - never: [code.untested, running:push]
