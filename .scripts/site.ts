import type { Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { CONTENT_POLICY } from "../src/cli/content-policy.ts";

/** Only in a build: the development server needs inline scripts. */
export const contentPolicy = (): Plugin => ({
  name: "content-policy",
  apply: "build",
  transformIndexHtml: (html) =>
    html.replace(
      /<meta charset.*/,
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}" />`,
    ),
});

/** What src/ui/storage/offline.ts needs: a list of the scripts, smallest first, and a service worker. */
export const offline = (): Plugin[] => [
  {
    name: "asset-list",
    // After Vite has dropped the chunks that held only styles.
    enforce: "post",
    generateBundle(_, bundle) {
      const sizeOf = (path: string): number => {
        const file = bundle[path];
        return (file?.type === "chunk" ? file.code : file?.source)?.length ?? 0;
      };
      const scripts = Object.keys(bundle).filter((path) => path.endsWith(".js"));
      scripts.sort((a, b) => sizeOf(a) - sizeOf(b));
      this.emitFile({ type: "asset", fileName: "assets.json", source: JSON.stringify(scripts) });
    },
  },
  ...VitePWA({
    injectRegister: false,
    manifest: false,
    // A new version waits until every tab of the old one has closed, so no open tab loses its files.
    registerType: "prompt",
    workbox: {
      globPatterns: ["index.html", "icon.svg", "assets/*", "samples/*"],
      maximumFileSizeToCacheInBytes: 4 * 1024 * 1024,
      clientsClaim: true,
      inlineWorkboxRuntime: true,
      navigateFallback: null,
      ignoreURLParametersMatching: [/./],
    },
  }),
];
