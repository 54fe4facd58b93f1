import type { Project, ProjectFile } from "../model";
import { readProject } from "./index";

export const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

export const fileOf = (path: string, content: string | Uint8Array): ProjectFile => ({
  path,
  bytes: typeof content === "string" ? bytesOf(content) : content,
});

export const projectOf = (files: Record<string, string | Uint8Array>): Project =>
  readProject(Object.entries(files).map(([path, content]) => fileOf(path, content)));

/** Each diagnostic as `line severity code`. */
export const problemsOf = ({ diagnostics }: Pick<Project, "diagnostics">): string[] =>
  diagnostics.map(({ line, severity, code }) => `${line} ${severity} ${code}`);

export const WORLD = `version: 1
goal: [parcel.delivered]
initial: [parcel.loaded]
facts:
  door: { layer: physical, values: [open, closed], valid_for: 30s }
  battery: { type: number, initial: 63, owners: [power, charge] }
  sensor.*.motion:
skills:
  - { name: look, observes: [door], cost: low }
  - name: deliver
    preconditions:
      - door == open
      - battery >= 15
    postconditions: [parcel.delivered, NOT parcel.loaded]
    duration: 20s
triggers:
  - { name: low, when: [battery < 15], wake: charging, cooldown: 5s, goal: [battery >= 90] }
machines:
  mode:
    initial: idle
    states:
      idle: { on: { bell: work.drive }, after: { 30s: asleep } }
      asleep:
      work:
        initial: drive
        on: { pause: .wait }
        states:
          drive: { always: { target: wait, when: [STALE door] } }
          wait: { on: { stop: [{ target: "#mode.idle", when: [door == closed] }, asleep] } }
views:
  safety: { layers: [device], keys: [door], budget: 200 }
`;

/** Most of version 2, with values shared through anchors. */
export const RULES = `version: 2
facts:
  "order:*": { type: record } # as the shop returns it
  "tier:*": { values: [basic, gold], fusion: latest }
skills:
  - name: hear
    match: { message: user }
    postconditions:
      - { set: agreed, to: 'text.matches("(?i)yes")' }
  - name: look
    match: { tool: "get_*" }
    postconditions:
      - { set: "order:{id}", to: output }
      - "tier:{id} = {output.tier}"
      - looks += 1
  - name: refund
    match: { tool: refund }
    let:
      order: &order 'fact("order:*", args.id)'
      most: min(order.total, 100)
    preconditions:
      - &agreed
        name: agreed
        that: [agreed]
      - &open
        name: open
        # Closed orders go to a person.
        rule: >-
          known("order:*", args.id)
          && fact("order:*", args.id).state == "open"
      - name: small
        any:
          - "tier:{id} == gold"
          - rule: args.amount <= most
        say: At most {most}.
      - looks >= 1
    ensures:
      - { name: paid, level: warning, rule: output.paid == args.amount }
  - name: cancel
    match: { tool: cancel }
    let: { order: *order }
    preconditions: [*agreed, *open]
    postconditions:
      - { each: order.parts, set: "order:{item.id}", to: item }
`;

export const DOCUMENT = `---
entities:
  - { id: "entity:boil", name: Boil water, type: action, postconditions: [state:hot], relatedSkills: [boil] }
  - { id: "entity:pour", name: Pour, preconditions: [state:hot], postconditions: [state:tea] }
  - { id: "state:hot", name: Hot water, type: state, aliases: [boiled], colour: red }
chunks:
  - { id: one, entities: [entity:pour], state_refs: [state:hot] }
  - { id: two, entities: [state:hot], context: About 95 degrees. }
---
<CHUNK id='one'>
Pour slowly.
</chunk>
`;
