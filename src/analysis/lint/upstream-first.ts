/** Each node comes before those that it leads to, unless they also lead back to it. No recursion: chains are long. */
export function upstreamFirst<Node>(nodes: readonly Node[], next: (node: Node) => readonly Node[]): Node[] {
  const seen = new Set<Node>();
  const finished: Node[] = [];
  const path: { node?: Node; rest: Iterator<Node> }[] = [{ rest: nodes.values() }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const step = top.rest.next();
    if (step.done) {
      path.pop();
      if (top.node !== undefined) finished.push(top.node);
    } else if (!seen.has(step.value)) {
      seen.add(step.value);
      path.push({ node: step.value, rest: next(step.value).values() });
    }
  }
  return finished.reverse();
}
