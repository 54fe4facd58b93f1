// Ten rules for a bicycle rental desk, and episodes in which a few of them are broken.
export const RULES = `
version: 2
facts:
  "rider:*": { type: record }
  "rental:*": { type: record }
  "free:*": { type: number }
skills:
  - name: hear
    match: { message: user }
    postconditions: [{ set: agreed, to: 'text.matches("(?i)go ahead")' }]
  - name: find-rider
    match: { tool: get_rider }
    postconditions: [{ set: "rider:{rider_id}", to: output }]
  - name: find-rental
    match: { tool: get_rental }
    postconditions: [{ set: "rental:{rental_id}", to: output }]
  - name: search
    match: { tool: "search_*" }
    postconditions: [{ each: output.models, set: "free:{item.model}", to: item.free }]
  - name: extend
    match: { tool: extend_rental }
    let:
      rental: 'fact("rental:*", args.rental_id)'
      rider: 'fact("rider:*", rental.rider_id)'
      most: '{"day": 3, "season": 10, "year": 21}[rider.plan]'
    preconditions:
      - { name: agreed, that: [agreed], say: Ask before changing a rental. }
      - { name: own-card, rule: args.card in rider.cards }
      - { name: within-plan, rule: rental.days + args.days <= most, say: "The plan allows {most} days." }
      - { name: in-stock, rule: 'rental.bikes.all(bike, fact("free:*", bike.model) > 0)' }
      - { name: not-overdue, rule: 'timestamp(rental.ends) > timestamp("2030-03-01T00:00:00Z")' }
    ensures:
      - { name: same-bikes, rule: 'output.bikes.map(bike, bike.frame) == rental.bikes.map(bike, bike.frame)' }
    postconditions: [{ set: "rental:{rental_id}", to: output }]
  - name: refund
    match: { tool: refund }
    let: { rental: 'fact("rental:*", args.rental_id)' }
    preconditions:
      - { name: paid, rule: args.amount <= rental.paid, say: "Only {rental.paid} was paid." }
      - { name: one-refund, that: [refunds < 1] }
      - name: eligible
        any: [{ rule: rental.insured }, { rule: 'size(rental.bikes.filter(bike, bike.fault != "")) > 0' }]
    ensures: [{ name: adds-up, rule: output.left == rental.paid - args.amount }]
    postconditions: [refunds += 1]
`;

const MODELS = ["city", "cargo", "tandem", "trail", "folding", "child"];

function episode(number: number) {
  const [rider_id, rental_id] = [`rider-${number}`, `rental-${number}`];
  const isOneIn = (count: number) => number % count === 0;
  const bikes = MODELS.slice(0, 2 + (number % 3)).map((model, index) => ({
    model,
    frame: `F${number}-${index}`,
    size: 52 + index,
    fault: isOneIn(2) ? "" : "slow puncture",
    extras: ["lock", "helmet", "lights"],
  }));
  const rental = { rental_id, rider_id, days: 2, paid: 80, insured: !isOneIn(10), ends: "2030-03-04T10:00:00Z", bikes };
  const cards = Object.fromEntries([1, 2, 3].map((card) => [`card-${card}`, { brand: "debit", ends_in: 1000 + card }]));
  const traj: object[] = [];
  const talk = (user: string) =>
    traj.push(
      { role: "assistant", content: `About ${rental_id}: ${"I can look into that for you. ".repeat(8)}` },
      { role: "user", content: user },
    );
  const call = (name: string, args: object, output: object) => {
    const id = `call-${traj.length}`;
    traj.push(
      { role: "assistant", content: null, tool_calls: [{ id, function: { name, arguments: JSON.stringify(args) } }] },
      { role: "tool", tool_call_id: id, content: JSON.stringify(output) },
    );
  };
  talk(`I am ${rider_id}, and I would like to keep my bicycles a little longer.`);
  if (!isOneIn(7)) call("get_rider", { rider_id }, { rider_id, plan: isOneIn(9) ? "day" : "season", cards });
  talk(`The rental is ${rental_id}, from the desk at the station.`);
  call("get_rental", { rental_id }, rental);
  call("search_stock", { desk: "station" }, { models: MODELS.map((model) => ({ model, free: 1 + (number % 5) })) });
  talk(isOneIn(11) ? "How much would that be?" : "That is fine, go ahead.");
  call("extend_rental", { rental_id, days: 3, card: "card-2" }, { ...rental, days: 5 });
  talk("One of them had a flat tyre. Can I have something back for that?");
  call("refund", { rental_id, amount: 15 }, { left: 65 });
  talk("Thank you, that is all.");
  return { task_id: number, reward: number % 2, info: {}, traj };
}

export const recordingOf = (episodes: number): Uint8Array =>
  new TextEncoder().encode(JSON.stringify(Array.from({ length: episodes }, (_, index) => episode(index + 1))));
