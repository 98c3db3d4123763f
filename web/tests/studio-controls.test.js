import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { useBrowser } from "./support/browser.js";
import { readText } from "./support/command.js";
import { dragBy } from "./support/studio.js";

const openPage = useBrowser();
const campfire = readText("effects/campfire.json");
const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL("support/inspector-page.js", import.meta.url))],
    bundle: true,
    format: "esm",
    external: ["node:*"],
    outfile: "page.js",
    write: false,
});

async function openControls(t) {
    const page = await openPage(t);
    await page.addStyleTag({ content: outputFiles[1].text });
    await page.addScriptTag({ content: outputFiles[0].text, type: "module" });
    await page.waitForFunction("globalThis.studio");
    return page;
}

const get = (page, ...path) => page.evaluate((path) => globalThis.studio.get(path), path);
const row = (page, name) => page.getByRole("treeitem", { name, exact: true });

test("every property in the table has a control, and C accepts all that it writes", async (t) => {
    const { missing, silent, refused, properties } = await (
        await openControls(t)
    ).evaluate("studio.workEveryControl()");
    assert.ok(properties > 300, `only ${properties} were tried`);
    assert.deepEqual({ silent, refused }, { silent: [], refused: [] });
    // These are in the list of layers, or are the name and the type above the controls, or are about the file.
    const elsewhere =
        /^(effect\.(fields|colliders|lights|scene|layers|states|timeline|wick|\$schema)|layer\.(type|fields|colliders)|(layer|field|collider|light|object)\.name)$/;
    assert.deepEqual(
        missing.filter((name) => !elsewhere.test(name)),
        [],
    );
});

test("numbers, curves and the list are worked by pointer and by keyboard", async (t) => {
    const page = await openControls(t);
    await page.evaluate((text) => globalThis.studio.open(text), campfire);
    await row(page, "flames").click();

    const size = page.getByRole("spinbutton", { name: "Size", exact: true });
    await dragBy(page, size, 40, 0);
    assert.equal(await get(page, "layers", 2, "size"), 0.075);
    await dragBy(page, page.getByRole("button", { name: "Size over life key 2" }), -60, -22);
    const [, [time, value]] = await get(page, "layers", 2, "size_over_life");
    assert.match(`${time} ${value}`, /^0\.\d\d? 1(\.0\d)?$|^0\.\d\d? 0\.9\d$/);
    assert.equal(await page.evaluate("studio.undo(), studio.undo(), studio.text()"), campfire, "a drag is one step");

    await size.fill("0,1");
    await size.press("Enter");
    await size.press("ArrowUp");
    assert.equal(await get(page, "layers", 2, "size"), 0.11);
    await page.getByRole("button", { name: "Reset Size", exact: true }).click();
    assert.equal(await get(page, "layers", 2, "size"), undefined);

    await dragBy(page, row(page, "flames"), 0, -70);
    assert.equal(await get(page, "layers", 0, "name"), "flames");
    for (const key of ["Alt+ArrowDown", "Control+d", "h", "F2"]) await page.keyboard.press(key);
    await page.keyboard.type("blue\n");
    assert.deepEqual([await get(page, "layers", 2, "name"), await get(page, "layers", 2, "visible")], ["blue", false]);
    await page.keyboard.press("Delete");
    const names = (await get(page, "layers")).map(({ name }) => name);
    assert.deepEqual(names, ["eddies", "flames", "smoke", "sparks"]);

    const focused = (name) => row(page, name).and(page.locator("[aria-selected=true]:focus")).waitFor();
    await page.keyboard.press("Alt+ArrowDown");
    await page.evaluate("studio.undo()");
    await focused("smoke");
    for (const key of ["ArrowDown", "Control+d"]) await page.keyboard.press(key);
    await page.evaluate("studio.undo()");
    await page.locator("[aria-selected=true]:focus").waitFor();
});

test("text that is no valid effect is shown without a fault", async (t) => {
    const page = await openControls(t);
    const odd = {
        type: "particles",
        name: "<b>x</b>",
        size: { min: "a" },
        color: [],
        shape: 7,
        size_over_life: [1, [0]],
        fields: [null],
    };
    const layers = [odd, null, { type: { toString: 1 } }, ...Array(500).fill("particles")];
    const text = JSON.stringify({
        layers,
        lights: 3,
        states: { s: { "no.such": 1, layers } },
        timeline: Array(5000).fill({}),
    });
    await page.evaluate((text) => globalThis.studio.open(text), text);
    const shown = await page.evaluate(() => {
        const paths = [
            ["layers", 0],
            ["layers", 0, "fields", 0],
            ["layers", 1],
            ["layers", 2],
            ["states", "s"],
            ["timeline"],
        ];
        return paths.map(globalThis.studio.show);
    });
    assert.deepEqual(shown, ["<b>x</b>", "", "layer", "layer2", "s", "Timeline"]);
    assert.ok((await page.locator(".list-row, .property").count()) < 1000);
});
