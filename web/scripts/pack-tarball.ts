// Packs the modules in build/web, with their types and the built-in effects, as build/web/wick-fx-VERSION.tgz.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const root = fileURLToPath(new URL("../..", import.meta.url));
const output = join(root, "build/web");
const folder = join(root, "build/web-package");

function writeTypes() {
    const { config } = ts.readConfigFile(join(root, "web/tsconfig.json"), ts.sys.readFile);
    const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, root);
    const sources = ["index.ts", "tools.ts", "generated.d.ts"].map((name) => join(root, "web/src", name));
    const emitting = { noEmit: false, declaration: true, emitDeclarationOnly: true, stripInternal: true, types: [] };
    const program = ts.createProgram(sources, { ...options, ...emitting, outDir: join(folder, "types") });
    // The types name canvases, which a project for Node alone would not otherwise know.
    const { diagnostics } = program.emit(undefined, (path, text) =>
        ts.sys.writeFile(path, `/// <reference lib="dom" />\n/// <reference lib="es2022" />\n${text}`),
    );
    if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
}

function writeManifest() {
    const version = /project\(wick VERSION (\S+)/.exec(readFileSync(join(root, "CMakeLists.txt"), "utf8"))?.[1];
    const { name, ...rest } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    writeFileSync(join(folder, "package.json"), JSON.stringify({ name, version, ...rest }, null, 2) + "\n");
}

rmSync(folder, { recursive: true, force: true });
cpSync(join(root, "web/package"), folder, { recursive: true });
for (const name of ["LICENSE", "effects"]) cpSync(join(root, name), join(folder, name), { recursive: true });
for (const name of ["wick.js", "tools.js", "NOTICES"]) cpSync(join(output, name), join(folder, name));
writeManifest();
writeTypes();
execFileSync("npm", ["pack", "--silent", "--pack-destination", output], { cwd: folder, stdio: "inherit" });
