import { Plus } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useBench, useOwnProject } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { objectFamiliesOf } from "../../model";
import { Button } from "../widgets/Button";
import { Link } from "../widgets/links";
import { Empty } from "../widgets/Section";
import { SheetFrame } from "../widgets/SheetFrame";
import { FamilyTable } from "./FamilyTable";
import { KindTable } from "./KindTable";
import { askToAddKind } from "./object-actions";
import "./objects.css";

/** Every kind with the facts about its objects, then the facts about several at once. `id` is a kind to scroll to. */
export function ObjectSheet({ id }: { id?: string }): ReactNode {
  const [app, project] = [useApp(), useOwnProject()];
  const canEdit = useBench(({ recordedUnder }) => recordedUnder !== "shown");
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    frame.current?.querySelector(`[data-kind="${CSS.escape(id ?? "")}"]`)?.scrollIntoView({ block: "nearest" });
  }, [id]);
  const others = objectFamiliesOf(project).filter(({ axes }) => axes.length > 1 || axes[0]?.kinds.length === 0);
  const addition = canEdit && (
    <Button icon={Plus} onClick={() => askToAddKind(app)}>
      Add a kind
    </Button>
  );
  return (
    <SheetFrame label="Objects" title="Objects and their facts" actions={addition}>
      {project.objects.size + others.length === 0 ? (
        <Empty>No objects yet. With a kind such as room, one skill or fact can stand for every room.</Empty>
      ) : (
        <div ref={frame} className="scroll object-groups">
          {[...project.objects].map(([kind, objects]) => (
            <KindTable key={kind} kind={kind} objects={objects} />
          ))}
          {others.map((family) => (
            <section key={family.pattern} className="stack object-group">
              <h3>
                <Link kind="fact" id={family.pattern}>
                  {family.label}
                </Link>
              </h3>
              <FamilyTable family={family} />
            </section>
          ))}
        </div>
      )}
    </SheetFrame>
  );
}
