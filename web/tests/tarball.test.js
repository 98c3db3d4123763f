// The packed wick-fx, installed in an empty folder, running the examples of its README and of docs/web.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import * as vite from "vite";
import { serve, useBrowser } from "./support/browser.js";
import { command, root, scratchFolder } from "./support/command.js";
import { countPixels, isFlame, isGasFlame, waitForPicture } from "./support/pictures.js";

const openPage = useBrowser();

const folder = fs.realpathSync(scratchFolder());
const installed = join(folder, "node_modules/wick-fx");
const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" }).trim();
const write = (name, text) => fs.writeFileSync(join(folder, name), text);

const { version } = JSON.parse(fs.readFileSync(join(root, "build/web-package/package.json"), "utf8"));
write("package.json", '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", "--no-fund", join(root, `build/web/wick-fx-${version}.tgz`));
for (const name of ["wick.js", "effects/campfire.json"]) {
    fs.copyFileSync(join(installed, name), join(folder, name.replace("effects/", "")));
}

function examplesOf(path) {
    const blocks = fs.readFileSync(path, "utf8").matchAll(/^```(?:js|html)\n(.*?)^```/gms);
    return [...blocks].map((block) => block[1]);
}
const [twoLines, withVite, inCanvas, inNode, inThree, ...otherDocs] = examplesOf(join(root, "docs/web.md"));
const [readmeLines, readmeNode, ...otherReadme] = examplesOf(join(installed, "README.md"));

async function expectFire(t, url, isLit = isFlame) {
    const page = await openPage(t, url, { viewport: { width: 320, height: 200 }, reducedMotion: "reduce" });
    await waitForPicture(page, (picture) => countPixels(picture, isLit) > 20);
    await page.close();
}

function writePage(name, script) {
    write(`${name}.js`, script);
    write(`${name}.html`, `<!doctype html><body><script type="module" src="./${name}.js"></script>`);
}

test("it holds the effects and the licenses, and no example is left unrun", () => {
    assert.deepEqual(fs.readdirSync(join(installed, "effects")), fs.readdirSync(join(root, "effects")));
    assert.match(fs.readFileSync(join(installed, "LICENSE"), "utf8"), /MIT License/);
    assert.match(fs.readFileSync(join(installed, "THIRD-PARTY-LICENSES.txt"), "utf8"), /json-c[^]*stb_image[^]*musl/);
    assert.deepEqual([...otherDocs, ...otherReadme], []);
    assert.equal(readmeLines, twoLines);
    const threeExample = fs.readFileSync(join(root, "web/examples/three.js"), "utf8");
    for (const line of inThree.split("\n")) assert.ok(threeExample.includes(line.trim()), line);
});

test("it runs in Node, with the command's hash", () => {
    const hash = run(command, "dump", "campfire", "--seed", "1", "--time", "0.5", "--hash");
    for (const example of [inNode, readmeNode, inNode.replace('"wick-fx"', '"wick-fx/tools"')]) {
        write("example.js", example);
        assert.match(run(process.execPath, "example.js"), new RegExp(`^[1-9]\\d+ ${hash}$`));
    }
    assert.equal(fs.statSync(join(folder, "campfire.rgba")).size, 256 * 256 * 4);
});

test("its types check under NodeNext and Bundler resolution", () => {
    write(
        "typed.ts",
        `import { createWick, fetchEffect, WickError, type World } from "wick-fx";
        import * as tools from "wick-fx/tools";
        const wick = await createWick();
        const world: World = wick.createWorld();
        world.spawn(await fetchEffect(wick, "campfire.json"), { seed: 1 }).move([0, 1, 0]);
        const line: number | undefined = new WickError(world.hash()).line;
        const fire = document.createElement("wick-effect");
        fire.instance?.set("flames.rate", line ?? 1);
        fire.addEventListener("error", (event) => event.message.length);
        (await tools.createWick()).createWorld();
        // @ts-expect-error Seconds are a number.
        world.update("1");
        // @ts-expect-error Internals are left out.
        world.address;`,
    );
    let oldProgram;
    for (const [module, moduleResolution] of [
        ["NodeNext", "NodeNext"],
        ["ESNext", "Bundler"],
    ]) {
        const settings = { module, moduleResolution, target: "ES2022", lib: ["ES2022"], types: [], strict: true };
        const { options } = ts.convertCompilerOptionsFromJson({ ...settings, skipDefaultLibCheck: true }, folder);
        const host = ts.createCompilerHost(options);
        oldProgram = ts.createProgram([join(folder, "typed.ts")], options, host, oldProgram);
        assert.equal(ts.formatDiagnostics(ts.getPreEmitDiagnostics(oldProgram), host), "", moduleResolution);
    }
});

test("two lines put it on a plain page", async (t) => {
    write("plain.html", twoLines);
    await expectFire(t, `${await serve(folder)}plain.html`);
});

test("it runs in Vite's server, and in what Vite builds", async (t) => {
    const pages = { index: withVite, canvas: inCanvas };
    for (const [name, script] of Object.entries(pages)) writePage(name, script);
    const config = { root: folder, configFile: false, logLevel: "error" };

    const server = await vite.createServer({
        ...config,
        server: { host: "127.0.0.1", port: 0, watch: null },
        optimizeDeps: { entries: ["index.html"] },
    });
    t.after(() => server.close());
    await expectFire(t, (await server.listen()).resolvedUrls.local[0], isGasFlame);

    const input = Object.keys(pages).map((name) => join(folder, `${name}.html`));
    await vite.build({ ...config, build: { rolldownOptions: { input } } });
    fs.copyFileSync(join(folder, "campfire.json"), join(folder, "dist/campfire.json"));
    const site = await serve(join(folder, "dist"));
    await expectFire(t, site, isGasFlame);
    await expectFire(t, `${site}canvas.html`);
});
