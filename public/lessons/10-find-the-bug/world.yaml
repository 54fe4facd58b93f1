# The rules for an assistant that does the shopping. Each skill stands for the calls of one tool.
version: 1
goal: [order.paid]

facts:
  basket.approved:
    description: The user has said yes to the basket as it is now.
    initial: false
  order.paid:
    description: The money has gone.
    initial: false

skills:
  - name: add
    description: A changed basket is no longer the one that was approved.
    match: { tool: add }
    postconditions: [NOT basket.approved]
  - name: ask
    description: Show the basket to the user, and get a yes.
    match: { tool: ask, fails_if: "^No" }
    postconditions: [basket.approved]
  - name: pay
    description: Pay for an approved basket.
    match: { tool: pay }
    preconditions: [basket.approved]
    postconditions: [order.paid]
