import { useEffect, useState } from "react";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";

/** The answer to `fetch`, asked again when that function changes. Undefined until it comes, or if nothing is asked. */
export function useFetched<T>(fetch: () => Promise<T> | undefined): { value: T } | undefined {
  const app = useApp();
  const [fetched, setFetched] = useState<{ fetch: unknown; value: T }>();
  useEffect(() => {
    let isCurrent = true;
    const fetching = fetch()?.then((value) => isCurrent && setFetched({ fetch, value }));
    if (fetching) reportFailure(app, fetching);
    return () => {
      isCurrent = false;
    };
  }, [fetch]);
  return fetched?.fetch === fetch ? fetched : undefined;
}
