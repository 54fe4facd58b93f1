import { Radio } from "lucide-react";
import type { ReactNode } from "react";
import { inject } from "../../app/inject/inject";
import { BLANK_INJECTION } from "../../app/inject/injection";
import { Button } from "../widgets/Button";

export function SignalButton({ name }: { name: string }): ReactNode {
  return (
    <Button
      icon={Radio}
      className="signal-button"
      onClick={() => inject({ ...BLANK_INJECTION, type: "signal", subject: name })}
    >
      Send {name}
    </Button>
  );
}
