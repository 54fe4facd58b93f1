import { filesOf } from "../../formats/edit/edit.testkit";
import { emptyApp } from "../app.testkit";
import { addProject } from "../project/library";

export const RULES = `version: 2
facts:
  "loan:*": { type: record }
skills:
  - name: look-up
    match: { tool: get_loan }
    postconditions: [{ set: "loan:{id}", to: output }]
  - name: renew
    match: { tool: renew_loan }
    preconditions:
      - { name: short, rule: 'args.weeks <= fact("loan:*", args.id).weeks_left' }
`;

export const lookUp = ["get_loan", { id: "L1" }, { weeks_left: 3 }];
export const renew = (weeks, more = {}) => ["renew_loan", { id: "L1", weeks, ...more }, "done"];

/** Each call is its tool, its arguments and its output. A text is something that the user says. */
export const episode = (number, reward, ...steps) => ({
  task_id: number,
  reward,
  info: {},
  traj: [
    { role: "user", content: "Hello" },
    ...steps.flatMap((step, index) => {
      if (typeof step === "string") return { role: "user", content: step };
      const [[name, args, output], id] = [step, `c${index}`];
      return [
        { role: "assistant", content: null, tool_calls: [{ id, function: { name, arguments: JSON.stringify(args) } }] },
        { role: "tool", tool_call_id: id, content: JSON.stringify(output) },
      ];
    }),
  ],
});

/** One that keeps the rule, two that break it, one that cannot be judged, and one that it does not apply to. */
export const EPISODES = [
  episode(1, 1, lookUp, renew(2)),
  episode(2, 0, lookUp, renew(5), renew(6)),
  episode(3, 1, lookUp, renew(4)),
  episode(4, 0, renew(1)),
  episode(5, 1, lookUp),
];

export const offered = (texts) => Object.entries(texts).map(([path, text]) => ({ path, blob: new Blob([text]) }));

export async function appWith(texts = { "world.yaml": RULES }) {
  const { app, database } = await emptyApp();
  await addProject(app, "library", { kind: "new" }, filesOf(texts));
  return { app, database };
}
