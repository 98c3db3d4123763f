// WebAssembly gives the command's states and pixels, bit for bit.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { encode } from "fast-png";
import { createWick } from "../src/player.ts";
import { readText, root, runWick, scratchFolder } from "./support/command.js";

const wick = await createWick();
const renderer = wick.createCpuRenderer();
const [WIDTH, HEIGHT] = [96, 64];

const files = ["bench/workloads", "effects"]
    .flatMap((folder) => readdirSync(join(root, folder)).map((name) => `${folder}/${name}`))
    .filter((path) => path.endsWith(".json") && !/"text"\s*:/.test(readText(path)));

async function run(t, text, seconds, options) {
    const effect = await wick.loadEffect(text, options);
    const world = wick.createWorld();
    t.after(() => [effect, world].forEach((thing) => thing.destroy()));
    world.spawn(effect, { seed: 7 });
    world.advance(seconds);
    return { effect, world };
}

function draw({ effect, world }, background) {
    const camera = effect.gridSize ? null : (effect.ownCamera() ?? world.fitCamera(WIDTH / HEIGHT));
    return Buffer.from(renderer.draw(world, camera, { width: WIDTH, height: HEIGHT, background }));
}

function render(path, seconds, background, ...rest) {
    const flags = ["--seed", 7, "--time", seconds, "--size", `${WIDTH}x${HEIGHT}`, "--background", background];
    return runWick("render", path, "-o", "-", "--frames", 1, "--threads", 1, ...flags, ...rest);
}

for (const path of files) {
    test(`${path} has the command's hash`, async (t) => {
        const seconds = path.includes("fluid") ? 0.1 : 0.5;
        const expected = runWick("dump", path, "--hash", "--seed", 7, "--time", seconds, "--threads", 1);
        const { world } = await run(t, readText(path), seconds);
        assert.equal(`${world.hash()}\n`, String(await expected));
    });
}

for (const [name, background] of [
    ["campfire", "#102030"],
    ["explosion", "#000000"],
    ["sparkler", "transparent"],
    ["classic-grid", "#000000"],
    ["ripples", "#000000"],
    ["fluid-fireball", "transparent"],
]) {
    test(`${name} has the command's pixels`, async (t) => {
        const expected = render(name, 0.25, background, "--scene", "show");
        const pixels = draw(await run(t, readText(`effects/${name}.json`), 0.25), background);
        assert.ok(new Set(pixels).size > 30, "the picture is blank");
        // In empty pixels, the command spreads the nearest color, for the sake of filtering.
        const visible = (levels) => levels.map((level, i) => (levels[i | 3] > 0 ? level : 0));
        assert.ok(visible(pixels).equals(visible(await expected)));
    });
}

test("an image that arrives late and a fitted camera give the command's pixels", async (t) => {
    const folder = scratchFolder();
    const image = encode({ width: 8, height: 8, data: Uint8Array.from({ length: 256 }, (_, i) => i * 37) });
    const text = JSON.stringify({ layers: [{ type: "particles", texture: "dots.png", blend: "alpha", spread: 40 }] });
    writeFileSync(join(folder, "dots.png"), image);
    writeFileSync(join(folder, "effect.json"), text);
    const pixels = draw(await run(t, text, 1, { files: async () => image }), "#000000");
    assert.ok(pixels.equals(await render(join(folder, "effect.json"), 1, "#000000")));
});
