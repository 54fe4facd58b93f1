import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";

/**
 * A component whose code is fetched when it is first shown; if that fails, a notice says so. React's own `lazy` holds
 * a component back for 300 ms however soon it arrives, and throws a failure at the page.
 */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return function OnDemand(props: Props): ReactNode {
    const app = useApp();
    const [Shown, setShown] = useState(() => Loaded);
    useEffect(() => {
      if (Shown) return;
      const show = (component: ComponentType<Props>): void => {
        Loaded = component;
        setShown(() => component);
      };
      reportFailure(app, load().then(show));
    }, [Shown]);
    return Shown && <Shown {...props} />;
  };
}
