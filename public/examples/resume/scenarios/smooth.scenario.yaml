version: 1
description: Nothing goes wrong, and the steps come in a sensible order.
expect:
  - { skill: read-resume, before: tailor-resume }
  - { skill: draft-letter, before: send-application }
  - cost_at_most: 6
