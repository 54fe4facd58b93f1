import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useMaskedExport } from "../../app/session/exports";
import { showDialog } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { SecretList } from "./SecretList";

export function MaskedExportDialog(): ReactNode {
  const app = useApp();
  const { shown } = useMaskedExport();
  const [unmasked, setUnmasked] = useState<readonly string[]>([]);
  if (!shown) return null;
  const close = (): void => showDialog(app, undefined);
  const saveAgain = (): Promise<void> => {
    close();
    return shown.save(unmasked);
  };
  return (
    <Dialog
      title={`Secrets in ${shown.name}`}
      description="These look like keys, tokens or passwords. One that looks like ordinary text is not found."
      onClose={close}
    >
      <SecretList secrets={shown.secrets} unmasked={unmasked} onChange={setUnmasked} />
      <div className="dialog-actions">
        <Button look="primary" icon={Download} onClick={saveAgain}>
          Export again
        </Button>
      </div>
    </Dialog>
  );
}
