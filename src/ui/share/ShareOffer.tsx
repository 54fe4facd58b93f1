import { lazy, type ReactNode, Suspense } from "react";
import { useScreen } from "../../app/screen";

const ShareDialog = lazy(() => import("./ShareDialog"));

export function ShareOffer(): ReactNode {
  const isOpen = useScreen(({ dialog }) => dialog === "share");
  return <Suspense>{isOpen && <ShareDialog />}</Suspense>;
}
