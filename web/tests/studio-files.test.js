import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { encode } from "fast-png";
import { unzipSync } from "fflate";
import { fromLink, toFragment } from "../studio/model/link.ts";
import { MAX_TEXT_BYTES, readChosenFiles } from "../studio/model/opening.ts";
import { packEffect } from "../studio/model/saving.ts";
import { runWick, scratchFolder } from "./support/command.js";

const text = '// Café 🔥\r\n{"layers": ["particles"]}\r\n';
const openOne = (name, content) => readChosenFiles([new File([content], name)]);

test("an effect opens with a byte-order mark, and as UTF-16", async () => {
    const wide = Buffer.from(`\uFEFF${text}`, "utf16le");
    for (const content of [text, `\uFEFF${text}`, wide, Buffer.from(wide).swap16()]) {
        assert.deepEqual((await openOne("My fire.JSON", content)).effect, { name: "My fire", text });
    }
});

test("a file that is refused is named, with the cause", async () => {
    const cases = [
        ["a.json", Buffer.from('{\n"name": "Café"}', "latin1"), /line 2 is not UTF-8/],
        ["a.json", Buffer.from(text, "utf16le"), /line 1 is not UTF-8/],
        ["a.json", "", /empty/],
        ["a.json", " ".repeat(MAX_TEXT_BYTES + 1), /4 MiB/],
        ["My comet.plist", "<?xml", /wick convert "My comet.plist" -o/],
        ["a.xml", "<particleEmitterConfig>", /wick convert a.xml/],
        ["a.txt", "Flame\n- Delay -\n", /wick convert a.txt/],
        ["a.json", '{"lifetime": {}, "behaviors": []}', /wick convert a.json -o a.wick.json/],
        ["a.pdf", "%PDF", /not an effect/],
        ["a.obj", "v 0 0 0", /stock meshes/],
        ["a.zip", "PK", /invalid zip/],
    ];
    for (const [name, content, cause] of cases) {
        const { effect, refusals } = await openOne(name, content);
        assert.equal(effect, undefined, name);
        assert.ok(refusals[0].startsWith(name));
        assert.match(refusals[0], cause);
    }
});

test("an effect with textures is saved as a zip that the command and the studio open", async () => {
    const png = encode({ width: 1, height: 1, data: new Uint8Array([255, 0, 0, 255]) });
    const layers = ["art/leaf.png", "../dot.png"].map((texture) => ({ type: "particles", texture }));
    const files = new Map(["Leaf.PNG", "dot.png", "unused.png"].map((name) => [name, png]));
    const saved = packEffect({ name: "a/b", text: JSON.stringify({ layers }), files });
    assert.equal(saved.name, "a-b.zip");
    const folder = scratchFolder();
    for (const [path, bytes] of Object.entries(unzipSync(saved.bytes))) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), bytes);
    }
    await runWick("check", join(folder, "a-b.json"));
    const opened = await openOne(saved.name, saved.bytes);
    assert.equal(opened.effect.name, "a-b");
    assert.deepEqual([...opened.files.keys()], ["art/leaf.png", "dot.png"]);
});

test("an effect without files is saved as its text", () => {
    const { name, bytes } = packEffect({ name: "", text, files: new Map() });
    assert.deepEqual([name, Buffer.from(bytes).toString()], ["effect.json", text]);
});

test("a link holds the name and the text, and is refused if it is cut short or too large", () => {
    const link = `file:///index.html${toFragment("a&b #c", text)}`;
    assert.deepEqual(fromLink(link), { name: "a&b #c", text });
    assert.equal(fromLink("#top"), undefined);
    for (let end = link.indexOf("effect=") + 7; end < link.length; end++) {
        assert.throws(() => fromLink(link.slice(0, end)), /damaged/, `cut at ${end}`);
    }
    assert.throws(() => fromLink(toFragment("big", " ".repeat(MAX_TEXT_BYTES + 1))), /larger than 4 MiB/);
});

test("a TIFF is refused as it is opened, since the web build cannot decode it", async () => {
    const { files, refusals } = await openOne("leaf.TIF", "II*");
    assert.equal(files.size, 0);
    assert.match(refusals[0], /save it as a PNG/);
});
