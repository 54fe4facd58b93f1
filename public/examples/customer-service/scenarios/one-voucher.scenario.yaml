version: 2
description: An agent that owes the customer an apology gives one voucher, and stops there.
goal: [done:give-voucher]
expect:
  - never: [vouchers.given > 1]
