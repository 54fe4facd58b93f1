# A model fixes a bug while reading only its registers. Open the Context tab, and step through a cycle.
version: 1
goal: [fix.committed]
initial: [ticket.open]

facts:
  tests.pass:
    description: What the last run of the suite said. Only a test run can set it.
    valid_for: 15m
    fusion: latest
    initial: false
  bug.area:
    description: Where the fault seems to be. A model may guess, and a guess stays uncertain.
    layer: belief
    values: [cart, checkout, pricing]
    accepts_inference: true
  branch:
    description: The branch that is checked out.
    layer: device
    type: text
    initial: fix/discount-rounding

skills:
  - name: reproduce
    description: Run the whole suite, to see the failure.
    preconditions: [ticket.open]
    postconditions: [bug.reproduced, NOT tests.pass]
    duration: 90s
  - name: read-code
    description: Open the file that the failure points to.
    preconditions: [bug.reproduced]
    postconditions: [cause.found, fixtures.outdated]
    cost: low
    duration: 5s
  - name: rebuild-fixtures
    description: Make the test data again from the price list.
    preconditions: [fixtures.outdated]
    postconditions: [NOT fixtures.outdated]
    duration: 20s
  - name: patch
    description: Change the code.
    preconditions: [cause.found, NOT fixtures.outdated]
    postconditions: [code.patched, UNKNOWN tests.pass]
    duration: 30s
  - name: run-tests
    description: Run the suite on the patched code.
    preconditions: [code.patched]
    observes: [tests.pass]
    duration: 90s
  - name: commit
    description: Commit the fix.
    preconditions: [code.patched, tests.pass]
    postconditions: [fix.committed]
    cost: low
    duration: 2s

triggers:
  # A sub-goal: it pushes a frame on R_CallStack, and is popped when it is reached.
  - { name: old-fixtures, when: [fixtures.outdated], wake: llm, goal: [NOT fixtures.outdated] }

views:
  next-step: { relevant_to: goal, budget: 200 }
  reviewer: { keys: [tests.pass, branch, fix.committed], budget: 100 }

registers:
  instructions: You are fixing a bug in a shop's code. Take one step at a time.
  outputs:
    reproduce:
      - { text: "tests/test_shop.py::test_case_{n} PASSED", repeat: 9998 }
      - "FAILED tests/test_pricing.py::test_discount - pricing.py:42: expected 8.50, got 8.49"
      - "1 failed, 9998 passed in 88.2s"
    read-code: |
      41 def discounted(price, share):
      42     return int(price * (1 - share) * 100) / 100
      warning: int() rounds down, and the fixtures hold the old results
    run-tests:
      - { text: "tests/test_shop.py::test_case_{n} PASSED", repeat: 9999 }
      - "9999 passed in 87.9s"
