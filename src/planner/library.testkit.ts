import { projectOf } from "../world/world.testkit";

/**
 * A seeded library in layers. A skill needs one to three flags from the two layers below and makes one or two of its
 * own layer; some run once, some refuse to redo their work, and with `revokes` some undo an earlier flag.
 */
export function generateLibrary({ skills: count, layers = 6, seed = 1, revokes = false }) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  const below = (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
  const perLayer = Math.ceil(count / layers);
  const width = Math.ceil(perLayer / 2);
  const flag = (layer, index = below(width)) => `f${layer}.${index}`;
  const skills = {};
  for (let index = 0; index < count; index++) {
    const layer = 1 + Math.floor(index / perLayer);
    const earlier = () => flag(Math.max(0, layer - 1 - below(2)));
    const pre = [flag(layer - 1), ...Array.from({ length: below(3) }, earlier)];
    const post = [flag(layer, index % width), ...(below(3) === 0 ? [flag(layer)] : [])];
    if (below(3) === 0) pre.push(`NOT ${post[0]}`);
    if (revokes && layer > 2 && below(5) === 0) post.push(`NOT ${earlier()}`);
    skills[`skill-${index}`] = { pre, post, cost: 1 + below(3), idempotent: below(5) < 3 };
  }
  const initial = Array.from({ length: width }, (_, index) => flag(0, index));
  return projectOf({ skills, initial, goal: [flag(layers, 0)] });
}
