import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";

/**
 * A component whose code is fetched when it is first shown; if that fails, a notice says so. React's own `lazy` holds
 * a component back for 300 ms however soon it arrives, and throws a failure at the page.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> & { prefetch(): void } {
  let Loaded: ComponentType<Props> | undefined;
  const keep = async (): Promise<ComponentType<Props>> => {
    Loaded = await load();
    return Loaded;
  };
  function OnDemand(props: Props): ReactNode {
    const app = useApp();
    const [Shown, setShown] = useState(() => Loaded);
    useEffect(() => {
      if (Shown) return;
      reportFailure(
        app,
        keep().then((component) => setShown(() => component)),
      );
    }, [Shown]);
    return Shown && <Shown {...props} />;
  }
  // A failure is left for when it is shown.
  return Object.assign(OnDemand, { prefetch: () => void keep().catch(() => undefined) });
}
