// Bundles the package's entries into build/web, each as one ES module with its WebAssembly inside.
import { build } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { notices } from "./notices.ts";

// A little above what the player takes, so that growth is noticed.
const LARGEST_PLAYER_KB = 440;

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
writeFileSync(
    join(web, "../build/web/NOTICES"),
    `wick.js and tools.js hold code under these licenses.\n\n${notices()}`,
);

const kilobytes = Math.ceil(gzipSync(readFileSync(join(web, "../build/web/wick.js")), { level: 9 }).length / 1000);
if (kilobytes > LARGEST_PLAYER_KB) {
    throw new Error(`wick.js is ${kilobytes} KB gzipped, over its limit of ${LARGEST_PLAYER_KB} KB`);
}
console.log(`wick.js is ${kilobytes} KB gzipped.`);
