// Text drawn by the browser, in a worker, beside the command's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { decode } from "fast-png";
import { drawText } from "../src/text.ts";
import { serve, useBrowser } from "./support/browser.js";
import { command, root, scratchFolder } from "./support/command.js";

const [WIDTH, HEIGHT] = [240, 120];

const openPage = useBrowser();
const folder = scratchFolder();
copyFileSync(join(root, "build/web/wick.js"), join(folder, "wick.js"));
copyFileSync(execFileSync("fc-match", ["-f", "%{file}", "DejaVu Serif:bold"]).toString(), join(folder, "serif.ttf"));
writeFileSync(join(folder, "broken.ttf"), "not a font");
writeFileSync(join(folder, "index.html"), '<script>worker = new Worker("worker.js", { type: "module" })</script>');
writeFileSync(
    join(folder, "worker.js"),
    `import { createWick, fetchEffect } from "./wick.js";
    const starting = createWick();
    onmessage = async ({ data: url }) => {
        const wick = await starting;
        try {
            const world = wick.createWorld();
            world.spawn(await fetchEffect(wick, url));
            world.update(0.1);
            postMessage([...wick.createCpuRenderer().draw(world, null, { width: ${WIDTH}, height: ${HEIGHT} })].join());
        } catch (error) {
            postMessage({ message: error.message, fontsKept: fonts.size });
        }
    };`,
);
const site = await serve(folder);

let written = 0;

/** The solid letters are blue, and nothing else is. */
function writeEffect(source) {
    const name = `${written++}.json`;
    const sources = [{ ...source, solid: true, color: "#0000ff", heat: 1 }];
    writeFileSync(
        join(folder, name),
        JSON.stringify({ wick: 1, layers: [{ type: "heat", width: WIDTH, height: HEIGHT, sources }] }),
    );
    return name;
}

const askWorker = (page, name) =>
    page.evaluate((name) => {
        globalThis.worker.postMessage(name);
        return new Promise((resolve) => (globalThis.worker.onmessage = ({ data }) => resolve(data)));
    }, name);

const findInk = (data, channels) =>
    new Set([...Array(WIDTH * HEIGHT).keys()].filter((i) => data[channels * i + 2] > 100));

// Browsers move each line to a whole pixel, and smooth it in their own way.
const NEIGHBORS = [-WIDTH, 0, WIDTH].flatMap((row) => [row - 1, row, row + 1]);
const countStrays = (ink, other) => [...ink].filter((i) => !NEIGHBORS.some((step) => other.has(i + step))).length;

test("a worker's letters lie where the command's do, or it says why it has none", async (t) => {
    const page = await openPage(t, site);
    for (const source of [
        { text: "Fire", font: "DejaVu Sans" },
        { text: "Warm\ngy", font: "serif.ttf", align: "right", size: 48 },
        { text: "Hot\nembers", font: "DejaVu Sans Mono:regular", align: "left", size: 50 },
        { text: "אש!", font: "DejaVu Sans" },
    ]) {
        const name = writeEffect(source);
        execFileSync(command, ["render", name, "--time", "0.1", "--size", `${WIDTH}x${HEIGHT}`, "-o", "native.png"], {
            cwd: folder,
            stdio: "pipe",
        });
        const native = decode(readFileSync(join(folder, "native.png")));
        const web = (await askWorker(page, name)).split(",");
        const [webInk, nativeInk] = [findInk(web, 4), findInk(native.data, native.channels)];
        assert.ok(nativeInk.size > 1000);
        assert.ok(Math.abs(webInk.size / nativeInk.size - 1) < 0.15, `${webInk.size} pixels, not ${nativeInk.size}`);
        const strays = countStrays(webInk, nativeInk) + countStrays(nativeInk, webInk);
        assert.ok(strays < nativeInk.size / 100, `${JSON.stringify(source)}: ${strays} pixels are astray`);
    }

    for (const [source, expected] of [
        [{ text: "Fire", font: "broken.ttf" }, /cannot read "broken\.ttf" as a font/],
        [{ text: "Fire", font: "absent.ttf" }, /absent\.ttf.*404/],
        [{ text: "\u200b", font: "serif.ttf" }, /none of its characters is visible/],
        [{ text: "Wildfire", size: 8000 }, /at most 8192/],
    ]) {
        const { message, fontsKept } = await askWorker(page, writeEffect(source));
        assert.match(message, expected);
        assert.equal(fontsKept, 0);
    }
});

test("Node says that it cannot draw text", () => {
    const request = { text: "Fire", fontName: "", align: "center", size: 10, width: 0, height: 0 };
    assert.throws(() => drawText(request), /pass a drawText function/);
});
