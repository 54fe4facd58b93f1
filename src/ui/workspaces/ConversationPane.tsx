import { type ReactNode, useLayoutEffect } from "react";
import { useApp } from "../../app/use-app";
import { useIsConversationShown } from "../timeline/commands";
import { onDemand } from "../widgets/on-demand";

const Conversation = onDemand(async () => (await import("../conversation/Conversation")).Conversation);

/** Claims the search box before the conversation has loaded, so that the box does not move while the user types. */
export function ConversationPane(): ReactNode {
  const app = useApp();
  useLayoutEffect(() => {
    useIsConversationShown.of(app).setState(true, true);
    return () => useIsConversationShown.of(app).setState(false, true);
  }, []);
  return <Conversation />;
}
