// The licenses of other people's code in a bundle, which ask to be passed on with it.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** `inputs` are the bundle's source files, among which those of npm packages. */
export function notices(inputs: string[] = []): string {
    const emscripten = execFileSync("em-config", ["EMSCRIPTEN_ROOT"], { encoding: "utf8" }).trim();
    const files = new Map([
        ["json-c", join(process.env.JSON_C_SOURCE ?? join(root, "build/json-c"), "COPYING")],
        ["musl", join(emscripten, "system/lib/libc/musl/COPYRIGHT")],
    ]);
    for (const input of inputs) {
        const [folder, name] = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input) ?? [];
        if (folder && name) {
            files.set(name, join(folder, readdirSync(folder).find((file) => /^licen[cs]e/i.test(file)) ?? "LICENSE"));
        }
    }
    return [...files].map(([name, path]) => `== ${name}\n\n${readFileSync(path, "utf8").trim()}\n`).join("\n");
}
