// A project that uses every part of the language on data, and random logs for it.
import fc from "fast-check";
import { readProject } from "../formats";

export const SHOP_RULES = `
version: 2
audit: [goal-unmet, repeated-failure]
goal:
  - { name: settled, rule: '!known("order:A") || fact("order:A").status != "open"', say: Order A is still open. }
  - refunds < 3
facts:
  "order:*": { type: record, valid_for: 20s }
  "stock:*": { type: number }
  "tier:*": { values: [plain, gold], fusion: latest }
  spent: { type: number, initial: 0 }
  note: { type: text }
skills:
  - name: hear
    match: { message: user }
    postconditions: [{ set: confirmed, to: 'text.matches("(?i)yes")' }, "note = {text}"]
  - name: claim
    match: { message: assistant, text: refunded }
    preconditions: [refunds > 0, { name: short, level: warning, rule: size(text) < 40, say: "Too long: {text}" }]
  - name: look-up
    match: { tool: "*get_order" }
    postconditions:
      - { set: "order:{id}", to: output }
      - "tier:{output.owner} = {output.tier}"
      - { each: output.items, set: "stock:{item.sku}", to: item.left }
  - name: refund
    match: { tool: refund }
    idempotent: false
    let: { order: 'fact("order:*", args.id)' }
    preconditions:
      - { name: confirmed, that: [confirmed], say: Get a yes first. }
      - { name: paid, rule: args.amount <= order.paid, say: "{order.owner} paid only {order.paid}." }
      - { name: budget, rule: 'fact("spent") + args.amount <= 100' }
      - name: allowed
        any: [{ rule: 'fact("tier:*", order.owner) == "gold"' }, { rule: 'args.reason.startsWith("ghp_")' }]
      - { rule: 'order.items.all(item, fact("stock:*", item.sku) > 0)' }
    ensures: [{ name: adds-up, rule: output.left == order.paid - args.amount }]
    postconditions: [refunds += 1, "spent += {amount}"]
    on_failure: [NOT confirmed]
  - { name: returns-guide, preconditions: [confirmed] }
`;

export const projectOfText = (text) => readProject([{ path: "world.yaml", bytes: new TextEncoder().encode(text) }]);

export const said = (role, text) => ({ type: "message", role, text });
export const called = (tool, args, output = "", outcome = "succeeded") => [
  { type: "tool_call", call: "c", tool, args },
  { type: "tool_result", call: "c", outcome, output: typeof output === "string" ? output : JSON.stringify(output) },
];
/** A second apart. */
export const logOf = (steps) => steps.flat().map((event, index) => ({ at: 1000 * index, ...event }));

/** Stands where a test puts its secret, and `PRIVATE_NUMBER` where it puts a secret number. */
const PRIVATE_TEXT = "PRIVATE";
const PRIVATE_NUMBER = 987654;

const oneOf = fc.constantFrom;
const id = oneOf("A", `B ${PRIVATE_TEXT}`, `${"x/".repeat(55)}${PRIVATE_TEXT}`);
const order = fc.record(
  {
    owner: oneOf("kim", PRIVATE_TEXT),
    tier: oneOf("plain", "gold", PRIVATE_TEXT),
    status: oneOf("open", "sent"),
    paid: oneOf(10, 60),
    items: fc.array(fc.record({ sku: oneOf("tea", PRIVATE_TEXT), left: oneOf(0, PRIVATE_NUMBER) }), { maxLength: 2 }),
  },
  { requiredKeys: ["owner", "status", "items"] },
);
const outcome = oneOf("succeeded", "succeeded", "succeeded", "failed", "refused");
const refund = fc.record({ id, amount: oneOf(5, 55, PRIVATE_NUMBER), reason: oneOf("late", PRIVATE_TEXT) });
const step = fc.oneof(
  oneOf("Yes", "no", `yes, ${PRIVATE_TEXT}`).map((text) => said("user", text)),
  oneOf("Hello", `I refunded ${PRIVATE_TEXT}`).map((text) => said("assistant", text)),
  {
    weight: 3,
    arbitrary: fc.tuple(id, order, outcome).map(([id, ...result]) => called("get_order", { id }, ...result)),
  },
  {
    weight: 3,
    arbitrary: fc.tuple(refund, oneOf({ left: 5 }, "ok"), outcome).map((call) => called("refund", ...call)),
  },
  order.map((value) => ({ type: "observe", key: "order:A", value })),
  oneOf(called("Skill", { skill: "returns-guide" }), {
    type: "goal",
    op: "push",
    conditions: [JSON.stringify({ name: "own", say: PRIVATE_TEXT, rule: `fact("note") == "${PRIVATE_TEXT}"` })],
  }),
);

export const shopLogs = fc.array(step, { minLength: 1, maxLength: 16, size: "max" }).map(logOf);

export const withSecret = (events, text, number = PRIVATE_NUMBER) =>
  JSON.parse(JSON.stringify(events).replaceAll(PRIVATE_TEXT, text).replaceAll(`${PRIVATE_NUMBER}`, `${number}`));
