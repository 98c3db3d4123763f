// Bundles the studio into one HTML file: node --import tsx scripts/build-studio.ts [OUTPUT]
import { build, type Plugin } from "esbuild";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { notices } from "./notices.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));
const studio = join(root, "web/studio");
const output = process.argv[2] ?? join(root, "build/web/index.html");

const builtInEffects: Plugin = {
    name: "effects",
    setup(plugin) {
        plugin.onResolve({ filter: /^wick:effects$/ }, ({ path }) => ({ path, namespace: "wick" }));
        plugin.onLoad({ filter: /^/, namespace: "wick" }, () => {
            const names = readdirSync(join(root, "effects")).filter((name) => name.endsWith(".json"));
            const texts = names.map((name) => [
                basename(name, ".json"),
                readFileSync(join(root, "effects", name), "utf8"),
            ]);
            return { contents: `export default ${JSON.stringify(Object.fromEntries(texts))}` };
        });
    },
};

// See studio/workers.ts. A module that is imported dynamically runs only when it is asked for.
const workers = readdirSync(studio, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith("worker.ts"))
    .map((path) => path.replaceAll(sep, "/"));
const entry = `
  if (typeof document !== "undefined") import("./main.tsx");
  ${workers.map((path) => `else if (self.name === "${path}") import("./${path}").catch(reportError);`).join("\n")}
  else throw new Error("There is no worker " + self.name);`;

const { outputFiles, metafile } = await build({
    stdin: { contents: entry, resolveDir: studio },
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    external: ["node:*"],
    define: { "import.meta.url": "self.location.href" },
    plugins: [builtInEffects],
    outfile: "studio.js",
    write: false,
    metafile: true,
});
const bundled = (extension: string) => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? "";
// Within a script element, the start of an HTML comment can hide the element's end.
const script = bundled(".js").replaceAll("<!--", "\\x3c!--");

const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src blob: data:",
    "font-src blob: data:",
    "connect-src blob: data:",
    "base-uri 'none'",
    "form-action 'none'",
].join("; ");
const icon = `data:image/svg+xml,${encodeURIComponent(readFileSync(join(studio, "icon.svg"), "utf8"))}`;

mkdirSync(dirname(output), { recursive: true });
writeFileSync(
    output,
    `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Wick Studio</title>
<link rel="icon" href="${icon}">
<style>${bundled(".css")}</style>
</head>
<body>
<noscript>Wick Studio needs JavaScript.</noscript>
<script>${script}</script>
</body>
</html>
<!-- Wick Studio holds code under these licenses.

${notices(Object.keys(metafile.inputs)).replaceAll("-->", "->")}-->
`,
);
