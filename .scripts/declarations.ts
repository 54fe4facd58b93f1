import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Plugin } from "vite";

const RELATIVE_IMPORT = /from "(\.[^"]*)"/g;

/** Ships the types of these files of `src`, and of those that they refer to. Each must state its exports' types. */
export function declarations(entries: readonly string[]): Plugin {
  return {
    name: "declarations",
    async generateBundle() {
      const { default: ts } = await import("typescript");
      const modules = new Set(entries);
      for (const module of modules) {
        const fileName = `src/${module}.ts`;
        const { outputText, diagnostics = [] } = ts.transpileDeclaration(readFileSync(fileName, "utf8"), { fileName });
        for (const { messageText } of diagnostics)
          this.error(`${fileName}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`);
        // Node's resolution needs the endings.
        const source = outputText.replace(RELATIVE_IMPORT, (_, path: string) => {
          modules.add(posix.join(posix.dirname(module), path));
          return `from "${path}.js"`;
        });
        this.emitFile({ type: "asset", fileName: `types/${module}.d.ts`, source });
      }
    },
  };
}
