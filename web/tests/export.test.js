// The package's baker and the studio's export, against the command.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { decode } from "fast-png";
import { unzipSync } from "fflate";
import { Baker, createWick, Flipbook } from "../src/tools.ts";
import { bakeFiles } from "../studio/export/bake.ts";
import { commandArguments, DEFAULT_SETTINGS, fileNames, quoteForShell, refusal } from "../studio/export/settings.ts";
import { command, readText, scratchFolder } from "./support/command.js";

const wick = await createWick();
const textOf = (name) => readText(`effects/${name}.json`);

/** Runs the command beside a copy of the effect, and gives the files that it wrote. */
async function runCommand(name, words) {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, `${name}.json`), textOf(name));
    const { stderr } = await promisify(execFile)(command, words, { cwd });
    const written = readdirSync(cwd).filter((file) => file !== `${name}.json`);
    return { stderr, files: Object.fromEntries(written.map((file) => [file, readFileSync(join(cwd, file))])) };
}

function assertSameImage(actual, expected, name) {
    assert.deepEqual([actual.width, actual.height], [expected.width, expected.height], name);
    assert.ok(Buffer.compare(actual.data, expected.data) === 0, `the pixels of ${name} differ`);
    assert.ok(new Set(actual.data).size > 2, `${name} is blank`);
}

const SMALL = { ...DEFAULT_SETTINGS, columns: 4, rows: 2, frames: 6, width: 48, height: 64 };
const CASES = [
    ["campfire", { state: "gas" }],
    ["explosion", { layout: "packed", atlas: "tres", alpha: "premultiplied", fit: true }],
    ["torch", { layout: "numbered", duration: 0.51, fadeEdges: true, supersample: true, scene: true }],
    ["snow", { alpha: "black", loop: false, motionBlur: true, columns: 2, rows: 1 }],
    ["ripples", { layout: "packed" }],
];
for (const [name, changes] of CASES) {
    const settings = { ...SMALL, ...changes };
    const words = commandArguments(name, settings);
    test(`the export equals wick ${words.join(" ")}`, async () => {
        const expected = await runCommand(name, words);
        const result = await bakeFiles(await wick.loadEffect(textOf(name)), name, settings, () => {});
        const made = Object.fromEntries(result.files.map(({ name, bytes }) => [name, bytes]));
        const files = settings.layout === "numbered" ? unzipSync(result.files[0].bytes) : made;
        assert.deepEqual(Object.keys(files).sort(), Object.keys(expected.files).sort());
        for (const [file, bytes] of Object.entries(files)) {
            if (file.endsWith(".png")) assertSameImage(decode(bytes), decode(expected.files[file]), file);
            else assert.equal(new TextDecoder().decode(bytes), expected.files[file].toString());
        }
        assert.equal(result.warnings.length, expected.stderr.split("warning:").length - 1, expected.stderr);
    });
}

test("a baker has the command's length and rate by default", async () => {
    const words = "render explosion.json --size 24x24 --background transparent --seed 7 -o a.png --atlas a.json";
    const { files } = await runCommand("explosion", words.split(" "));
    const effect = await wick.loadEffect(textOf("explosion"));
    const baker = new Baker(effect, { width: 24, height: 24, background: "transparent", seed: 7 });
    const book = new Flipbook(baker);
    for (let frame = 0; frame < baker.frameCount; frame++) book.add(frame);
    assertSameImage(book.finish(), decode(files["a.png"]), "the sheet");
    assert.equal(book.describe({ image: "a.png" }), files["a.json"].toString());
});

test("a baker and a flipbook say what is wrong with their input", async () => {
    const effect = await wick.loadEffect('{"layers": [{"type": "particles"}]}');
    for (const [options, message] of [
        [{ width: 0 }, /width must be a whole number/],
        [{ frames: 2 ** 32 + 1 }, /frames must be a whole number/],
        [{ fps: NaN }, /fps must be above 0/],
        [{ frames: 10, fps: 30, duration: 1 }, /is 30 frames/],
        [{ width: 16384, height: 16384 }, /the limits are/],
        [{ alpha: "straight", background: "#ffffff" }, /does not go with/],
    ]) {
        assert.throws(() => new Baker(effect, options), message);
    }
    const baker = new Baker(effect, { width: 8, height: 8, frames: 2 });
    assert.throws(() => baker.draw(2), /the frame is 2/);
    assert.throws(() => new Flipbook(baker, { columns: 1, rows: 1 }), /no room for 2 frames/);
    const book = new Flipbook(baker);
    assert.throws(() => book.add(0, { data: new Uint8Array(4) }), /expected a frame of 8x8/);
    assert.throws(() => book.finish(), /frame/);
    assert.throws(() => book.describe({ image: "a.png" }), /finished/);
});

test("settings over a limit are refused before any work", () => {
    assert.equal(refusal({ ...DEFAULT_SETTINGS, width: 1024, height: 1024 }), undefined);
    for (const [changes, message] of [
        [{ rows: NaN }, /Rows must be a whole number/],
        [{ columns: 65, rows: 1 }, /16640 × 256 pixels/],
        [{ layout: "numbered", frames: 1025 }, /1025 frames/],
        [{ width: 2048, height: 2048 }, /room for 16 frames/],
        [{ duration: 0 }, /Length must be/],
    ]) {
        assert.match(refusal({ ...DEFAULT_SETTINGS, ...changes }), message);
    }
});

test("an effect's name stays a plain name in files and in the command", () => {
    assert.equal(fileNames("../100% #1 feu", DEFAULT_SETTINGS).pattern, "100-1-feu_%04d.png");
    assert.equal(fileNames("", DEFAULT_SETTINGS).atlas, "effect-sheet.json");
    assert.equal(quoteForShell("Ann's $5 fire.json"), "'Ann'\\''s $5 fire.json'");
});
