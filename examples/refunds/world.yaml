version: 2
facts:
  "order:*": { type: record, valid_for: 10m }
skills:
  - name: look-up-order
    match: { tool: getOrder }
    postconditions: [{ set: "order:{id}", to: output }]
  - name: refund
    match: { tool: refund }
    idempotent: false
    preconditions:
      - rule: args.amount <= fact("order:*", args.id).paid
        say: A refund of {amount} is more than was paid for order {id}.
