import type { ReactNode } from "react";
import { Button } from "../widgets/Button";
import { showContext } from "./commands";

export default function ContextPanel(): ReactNode {
  return <Button onClick={() => showContext("registers")}>Open the registers</Button>;
}
