// The native command and the repository's effects, for tests that compare with them.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const root = fileURLToPath(new URL("../../..", import.meta.url));

/** The `wick` that the variable WICK names, or else the release build's. */
export const command = resolve(root, process.env.WICK ?? "build/release/src/cli/wick");

/** Runs it in the repository's root, and gives its standard output as a Buffer. */
export async function runWick(...words) {
    const options = { cwd: root, encoding: "buffer", maxBuffer: Infinity };
    return (await promisify(execFile)(command, words.map(String), options)).stdout;
}

export const readText = (path) => readFileSync(resolve(root, path), "utf8");

/** A new folder, which is removed when the process ends. */
export function scratchFolder() {
    const folder = mkdtempSync(join(tmpdir(), "wick-test-"));
    process.on("exit", () => rmSync(folder, { recursive: true }));
    return folder;
}
