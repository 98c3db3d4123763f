// The gallery and the export dialog.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { decode, encode } from "fast-png";
import { Rota } from "../studio/gallery/rota.ts";
import { toFragment } from "../studio/model/link.ts";
import { useBrowser } from "./support/browser.js";
import { button, downloaded, drop, studio } from "./support/studio.js";

const openPage = useBrowser();

/** Keeps track of the workers of this name that are running. */
function watchWorkers(page, name) {
    return page.addInitScript((name) => {
        window.running = new Set();
        window.Worker = class extends Worker {
            constructor(url, options) {
                super(url, options);
                if (options.name === name) window.running.add(this);
            }
            terminate() {
                window.running.delete(this);
                super.terminate();
            }
        };
    }, name);
}
const workersEnded = (page) => page.waitForFunction(() => window.running.size === 0);

test("a heavy thumbnail gets no more of the thread than a light one, even after waiting", () => {
    const rota = new Rota();
    const turns = [200, 1, 5].map((cost) => ({ cost, weight: 1, due: 0, spent: 0 }));
    turns[0].due = 5000;
    for (let now = 0; now < 20000;) {
        const turn = rota.pick(turns, now);
        rota.charge(turn, turn.cost);
        turn.spent += now >= 5000 ? turn.cost : 0;
        now += turn.cost;
    }
    for (const { spent } of turns) assert.ok(Math.abs(spent - 5000) <= 200, `${spent} of 15000`);
});

test("a newcomer sees live thumbnails, and picks one by keyboard", async (t) => {
    const page = await openPage(t, undefined, { viewport: { width: 560, height: 300 } });
    await watchWorkers(page, "gallery/worker.ts");
    await page.goto(studio);
    const cards = page.getByRole("group", { name: "Effects" }).getByRole("button");
    await cards.first().waitFor();
    assert.equal(await cards.count(), readdirSync(new URL("../../effects", import.meta.url)).length + 1);
    await page.waitForFunction(() => {
        window.seen ??= new Set();
        return window.seen.add(document.querySelector(".gallery canvas").toDataURL()).size > 3;
    });
    const isBlank = (canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[3] === 0;
    assert.ok(await cards.last().locator("canvas").evaluate(isBlank), "one that is out of view was drawn");

    for (const key of ["ArrowDown", "Home", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await page.waitForFunction(() => document.title.startsWith("portal"));
    await workersEnded(page);
});

test("an export is refused, canceled, previewed and downloaded", async (t) => {
    const page = await openPage(t, undefined, { reducedMotion: "reduce" });
    await watchWorkers(page, "export/worker.ts");
    await page.goto(studio + toFragment("dots", '{"layers": [{"type": "particles"}]}'));
    await button(page, "Export").click();
    const dialog = page.getByRole("dialog");
    const fill = async (fields) => {
        for (const [name, value] of Object.entries(fields)) {
            await dialog.getByRole("spinbutton", { name, exact: true }).fill(String(value));
        }
    };

    await fill({ Width: 4000 });
    assert.match(await dialog.getByRole("alert").textContent(), /32000 × 2048/);
    assert.ok(await button(dialog, "Render").isDisabled());

    await fill({ Width: 1024, Height: 1024 });
    await dialog.getByLabel("Motion blur").check();
    await button(dialog, "Render").click();
    await button(dialog, "Cancel").click();
    await workersEnded(page);

    await dialog.getByLabel("Motion blur").uncheck();
    await fill({ Width: 32, Height: 48, Rows: 2 });
    await button(dialog, "Render").click();
    await dialog.getByText("16 frames in a 256 × 96 sheet, at 30 a second, as an exact loop").waitFor();
    const before = await dialog.locator("canvas").evaluate((canvas) => canvas.toDataURL());
    await dialog.getByRole("slider", { name: "Frame" }).fill("8");
    await page.waitForFunction((before) => document.querySelector("dialog canvas").toDataURL() !== before, before);

    const [image, atlas] = await downloaded(page, "dots-sheet.png", "dots-sheet.json");
    const { width, height, channels } = decode(image);
    assert.deepEqual([width, height, channels], [256, 96, 4]);
    assert.equal(JSON.parse(atlas).meta.image, "dots-sheet.png");
});

test("an export has the value that was still being typed, and a texture that is dropped on it", async (t) => {
    const page = await openPage(t, undefined, { reducedMotion: "reduce" });
    await page.addInitScript(() => {
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (message) {
            window.exported = message.text ?? window.exported;
            postMessage.call(this, message);
        };
    });
    await page.goto(studio + toFragment("dots", '{"layers": [{"type": "particles", "texture": "dot.png"}]}'));
    await page.getByRole("treeitem", { name: "particles" }).click();
    await page.getByRole("spinbutton", { name: "Size", exact: true }).fill("0.75");
    await page.keyboard.press("Control+e");
    const mistake = page.getByRole("dialog").getByText("The effect has an error");
    await mistake.waitFor();
    assert.match(await page.evaluate(() => window.exported), /"size": 0.75/);
    await drop(page, "dot.png", encode({ width: 1, height: 1, data: new Uint8Array(4) }));
    await mistake.waitFor({ state: "detached" });
});
