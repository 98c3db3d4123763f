// Bundles the package's entries into build/web, each as one ES module with its WebAssembly inside.
import { build } from "esbuild";
import { fileURLToPath } from "node:url";

const web = fileURLToPath(new URL("..", import.meta.url));

await build({
    absWorkingDir: web,
    entryPoints: { wick: "src/index.ts", tools: "src/tools.ts" },
    outdir: "../build/web",
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    external: ["node:*"],
});
