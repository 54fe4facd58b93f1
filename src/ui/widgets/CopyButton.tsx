import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { notify } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { Button } from "./Button";

export function CopyButton({ what, text }: { what: string; text: string }): ReactNode {
  const app = useApp();
  const copy = async (): Promise<void> => {
    if (!navigator.clipboard) throw new Error("This browser allows copying only on a secure page. Select the text.");
    await navigator.clipboard.writeText(text);
    notify(app, "info", `Copied ${what}.`);
  };
  return <Button icon={Copy} tip={`Copy ${what}`} onClick={copy} />;
}
