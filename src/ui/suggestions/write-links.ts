import { linkSkills, type SkillLink } from "../../analysis";
import type { App } from "../../app/app";
import { edit } from "../../app/project/editing";
import { currentBench } from "../../app/session/workbench";
import { notify } from "../../app/shell/notices";
import { plural } from "../../model";
import { describeLink } from "./link-wording";

export async function writeLinks(app: App, links: readonly SkillLink[]): Promise<void> {
  const { edits, refusals } = linkSkills(currentBench(app).project, links);
  const [only] = links.length === 1 ? links : [];
  if (refusals[0]) notify(app, "warning", `${plural(refusals.length, "link")} left out: ${refusals[0]}.`);
  if (edits.length > 0)
    await edit(
      app,
      only ? `link ${describeLink(only)}` : `add ${plural(links.length - refusals.length, "link")}`,
      edits,
    );
}
