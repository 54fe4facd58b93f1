version: 1
description: The patch works, so the second test run passes.
changes:
  - { when: [code.patched], set: [tests.pass] }
expect:
  - { skill: rebuild-fixtures, before: patch }
  - { skill: run-tests, before: commit }
