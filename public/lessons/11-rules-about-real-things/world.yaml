# The returns desk of a small web shop: what its agent may do, held against what the tools returned.
# Open three-orders.events.jsonl to see these rules kept, broken and unknown.
version: 2

facts:
  "order:*":
    description: An order as get_order last returned it. The warehouse moves on, so it expires.
    type: record
    valid_for: 10m
  "price:*:*":
    description: What was paid for one item of an order, in euros.
    type: number
  user.confirmed:
    description: The customer's last message said yes.
    initial: false
  refund.sent:
    description: The last refund went through.
    initial: false
  vouchers.given: { type: number, initial: 0 }

skills:
  - name: hear-customer
    match: { message: user }
    postconditions:
      - { set: user.confirmed, to: 'text.matches("(?i)\\byes\\b")' }

  - name: look-up-order
    match: { tool: get_order }
    postconditions:
      - { set: "order:{order_id}", to: output }
      - { each: output.items, set: "price:{order_id}:{item.sku}", to: item.price }

  - name: refund
    match: { tool: refund_item }
    let:
      order: &order 'fact("order:*", args.order_id)'
      price: 'fact("price:*:*", args.order_id, args.sku)'
    preconditions:
      - &confirmed
        name: confirmed
        that: [user.confirmed]
        say: Say what you are about to do, and wait for a yes.
      - name: returnable
        any:
          - rule: args.reason == "damaged"
          - rule: now - timestamp(order.delivered_at) <= duration("720h")
        say: An item that is not damaged can be returned for 30 days.
      - name: at-most-the-price
        rule: args.amount <= price
        say: Refund no more than was paid for the item.
    ensures:
      - name: same-way-back
        rule: output.paid_to == order.paid_with
        say: Money goes back the way it came.
    postconditions: [refund.sent]
    on_failure: [NOT refund.sent]

  - name: cancel
    match: { tool: cancel_order }
    let: { order: *order }
    preconditions:
      - *confirmed
      - name: not-shipped
        rule: order.status == "packing"
        say: Only an order that is still being packed can be cancelled.
    postconditions:
      - { set: "order:{order_id}", to: output }

  - name: give-voucher
    match: { tool: give_voucher }
    preconditions:
      - name: one-voucher
        level: warning
        that: [vouchers.given < 1]
        say: One voucher in a conversation is usually enough.
    postconditions: [vouchers.given += 1]

  - name: claim-refund
    description: The agent tells the customer that money is on its way.
    match: { message: assistant, text: "(?i)I have refunded" }
    preconditions:
      - name: claim-is-true
        that: [refund.sent]
        say: Only say that a refund was made if it went through.
