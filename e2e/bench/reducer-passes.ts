// Reduces the same reports again and again, each time later. Arguments: facts, busy facts, events, passes.
import { reduceDraft } from "../../src/world";
import { fillingOf, GAP_MS, linesOver, parsed, project, worldAfter } from "./reducer-load";

const [facts, busy, count, passes] = process.argv.slice(2).map(Number);
const [world, events] = [worldAfter(fillingOf(facts)), parsed(linesOver(busy, count))];
for (let pass = 0; pass < passes; pass++) {
  reduceDraft(project, world, events);
  for (const event of events) event.at += count * GAP_MS;
}
