// Usage: pack-wasm.ts FOLDER. Turns that folder's WebAssembly modules into the JavaScript of web/generated.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";

const generated = new URL("../generated/", import.meta.url);
mkdirSync(generated, { recursive: true });
for (const name of ["player.wasm", "tools.wasm"]) {
    const packed = deflateSync(readFileSync(join(process.argv[2] ?? ".", name)), { level: 9 }).toString("base64");
    writeFileSync(new URL(`${name}.js`, generated), `export default "${packed}";\n`);
}
