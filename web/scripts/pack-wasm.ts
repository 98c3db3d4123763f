// Usage: pack-wasm.ts FOLDER. Turns that folder's WebAssembly modules into the JavaScript of web/generated.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const generated = new URL("../generated/", import.meta.url);
mkdirSync(generated, { recursive: true });
for (const name of ["player.wasm", "tools.wasm"]) {
    const bytes = readFileSync(join(process.argv[2] ?? ".", name));
    // The linker must allow JavaScript's functions to be undefined, so it cannot report one that C lacks.
    for (const { module, name: symbol } of WebAssembly.Module.imports(new WebAssembly.Module(bytes))) {
        if (module === "env" && symbol !== "emscripten_notify_memory_growth") {
            throw new Error(`${name} calls ${symbol}, which nothing defines`);
        }
    }
    // libdeflate searches harder than zlib can, which makes the download 5% smaller.
    const packed = execFileSync("libdeflate-gzip", ["-12", "-c"], { input: bytes }).toString("base64");
    writeFileSync(new URL(`${name}.js`, generated), `export default "${packed}";\n`);
}
