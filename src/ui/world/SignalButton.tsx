import { Radio } from "lucide-react";
import type { ReactNode } from "react";
import { inject } from "../../app/inject/inject";
import { BLANK_INJECTION } from "../../app/inject/injection";
import { useApp } from "../../app/use-app";
import { Button } from "../widgets/Button";

export function SignalButton({ name }: { name: string }): ReactNode {
  const app = useApp();
  return (
    <Button
      icon={Radio}
      className="signal-button"
      onClick={() => inject(app, { ...BLANK_INJECTION, type: "signal", subject: name })}
    >
      Send {name}
    </Button>
  );
}
