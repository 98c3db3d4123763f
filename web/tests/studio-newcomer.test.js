// A newcomer's first job, from the gallery to a sheet. With SCREENSHOTS=FOLDER it runs at two sizes, and keeps each step.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { decode } from "fast-png";
import { parse } from "jsonc-parser";
import { useBrowser } from "./support/browser.js";
import { readText, runWick, scratchFolder } from "./support/command.js";
import { countPixels, isFlame, isGasFlame } from "./support/pictures.js";
import { button, difference, downloaded, dragBy, saved, settled, shown, studio } from "./support/studio.js";

const openPage = useBrowser();
const folder = process.env.SCREENSHOTS;
const viewports = [{ width: 1366, height: 768 }, ...(folder ? [{ width: 1920, height: 1080 }] : [])];
const layerOf = (text, name) => parse(text).layers.find((layer) => layer.name === name);

for (const viewport of viewports) {
    test(`a newcomer makes a blue campfire and a sheet of it, at ${viewport.width}x${viewport.height}`, async (t) => {
        const page = await openPage(t, studio, { viewport, reducedMotion: "reduce" });
        let steps = 0;
        const keep = (name) =>
            folder && page.screenshot({ path: join(folder, `${viewport.width}-${steps++}-${name}.png`) });
        const finish = async (name) => {
            await settled(page);
            await keep(name);
        };

        const card = page.getByRole("button", { name: /^Campfire/ });
        await card.waitFor();
        if (folder) await page.waitForTimeout(4000);
        await keep("gallery");
        await card.click();
        assert.ok(countPixels(await shown(page), isFlame) > 2000);
        await finish("campfire");

        await page.getByRole("treeitem", { name: "flames", exact: true }).click();
        await button(page, "Palette gas").click();
        assert.ok(countPixels(await shown(page), isGasFlame) > 2000);
        await finish("blue");

        await button(page, "Add layer").click();
        await keep("menu");
        await page.getByRole("menuitem", { name: /^Sparks/ }).click();
        await finish("sparks");
        const straight = await saved(page);
        assert.deepEqual(layerOf(straight, "sparks2").size_over_life[1], [1, 0.4]);

        const key = button(page, "Size over life key 2");
        await dragBy(page, key, -60, -40);
        await finish("curve");
        assert.ok(layerOf(await saved(page), "sparks2").size_over_life[1][1] > 1);

        await button(page, "Undo").click();
        await finish("undo");
        assert.equal(await saved(page), straight);

        const time = page.getByLabel("Time in seconds");
        await dragBy(page, page.getByRole("slider", { name: "Playhead" }), -viewport.width / 8, 0);
        await finish("scrub");
        const seconds = Number(await time.inputValue());
        assert.ok(seconds > 1 && seconds < 5, `${seconds} s`);

        await dragBy(page, key, -60, -40);
        await page.reload();
        await finish("reload");
        const text = await saved(page);
        await keep("save");
        assert.ok(layerOf(text, "sparks2").size_over_life[1][1] > 1, "an unsaved edit was lost");
        assert.equal(layerOf(text, "flames").palette, "gas");
        for (const [comment] of readText("effects/campfire.json").matchAll(/\/\/.*/g))
            assert.ok(text.includes(comment));
        await time.fill(String(seconds));
        await time.press("Enter");
        assert.equal(await difference(page, text, seconds), 0);

        await button(page, "Export").click();
        await keep("export");
        await button(page.getByRole("dialog"), "Render").click();
        const [sheet, atlas] = await downloaded(page, "campfire-sheet.png", "campfire-sheet.json");
        await keep("exported");
        assert.equal(Object.keys(JSON.parse(atlas).frames).length, 64);
        const [file, image] = ["effect.json", "sheet.png"].map((name) => join(scratchFolder(), name));
        writeFileSync(file, text);
        await runWick("render", file, "--loop", "--sheet", "8x8", "--background", "transparent", "-o", image);
        assert.ok(Buffer.from(decode(sheet).data).equals(decode(readFileSync(image)).data));
    });
}
