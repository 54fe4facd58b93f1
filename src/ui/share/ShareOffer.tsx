import type { ReactNode } from "react";
import { useScreen } from "../../app/screen";
import { onDemand } from "../widgets/on-demand";

const ShareDialog = onDemand(async () => (await import("./ShareDialog")).default);

export function ShareOffer(): ReactNode {
  const isOpen = useScreen(({ dialog }) => dialog === "share");
  return isOpen && <ShareDialog />;
}
