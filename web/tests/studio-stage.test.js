import assert from "node:assert/strict";
import { test } from "node:test";
import { toFragment } from "../studio/model/link.ts";
import { useBrowser } from "./support/browser.js";
import { readText } from "./support/command.js";
import { button, difference, dragBy, editor, saved, settled, shown, studio } from "./support/studio.js";

const openPage = useBrowser();

const dots = { type: "particles", name: "dots", rate: 200, spread: 30, speed: 1, size: 0.05 };
const camera = { position: [0, 0, 4], target: [0, 0, 0], height: 4 };
const effectOf = (layer, rest = { camera }) => JSON.stringify({ ...rest, layers: [{ ...dots, ...layer }] });

// With reduced motion, the studio starts paused. A small window is quicker to draw in software.
const quick = { reducedMotion: "reduce", viewport: { width: 1100, height: 500 } };
const open = (t, text, options) => openPage(t, studio + toFragment("test", text), { ...quick, ...options });

async function goTo(page, seconds) {
    await page.getByLabel("Time in seconds").fill(String(seconds));
    await page.keyboard.press("Enter");
}

async function write(page, text) {
    if ((await button(page, "JSON").getAttribute("aria-pressed")) !== "true") await button(page, "JSON").click();
    await editor(page).press("Control+a");
    await page.keyboard.insertText(text);
}

test("a paused picture is the command's, through seeks, states, edits, mistakes and views", async (t) => {
    const campfire = readText("effects/campfire.json");
    const page = await open(t, campfire);
    await goTo(page, 1.5);
    assert.equal(await difference(page, campfire, 1.5), 0);
    await goTo(page, 0.777);
    await page.getByRole("group", { name: "States" }).getByText("gas").click();
    await button(page, "White background").click();
    assert.equal(await difference(page, campfire, 0.777, "--state", "gas", "--background", "#ffffff"), 0);
    await button(page, "Black background").click();

    await write(page, effectOf({}));
    assert.equal(await difference(page, await saved(page), 0.777), 0);
    await write(page, effectOf({ life: -1 }));
    await button(page, "JSON").click();
    await page.getByRole("alert").getByText("Line 1: dots.life: -1 is out of range").waitFor();
    await button(page, "Step forward").click();
    assert.equal(await difference(page, effectOf({}), 47 / 60), 0, "the last good effect runs on");

    await write(page, effectOf({}, {}));
    await goTo(page, 0.5);
    assert.equal(await difference(page, effectOf({}, {}), 0.5), 0, "an effect with no camera is framed alike");
    await page.getByRole("application").press("ArrowLeft");
    await page.keyboard.press("-");
    await settled(page);
    await button(page, "Use this view as the effect's camera").click();
    const kept = await saved(page);
    assert.ok(JSON.parse(kept).camera.position[0] > 0);
    assert.equal(await difference(page, kept, 0.5), 0);
});

test("a pause after playing is exact too, and then nothing more is asked of the worker", async (t) => {
    const page = await open(t, effectOf({}));
    await goTo(page, 0);
    await button(page, "Play").click();
    await page.getByText("fps").waitFor();
    await button(page, "Pause").click();
    await settled(page);
    assert.equal(await difference(page, effectOf({}), await page.getByLabel("Time in seconds").inputValue()), 0);
    const requests = await page.evaluate(async () => {
        let count = 0;
        Worker.prototype.postMessage = () => count++;
        for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
        return count;
    });
    assert.equal(requests, 0);
});

test("a handle edits the text in one undo step, and a grid can be painted, on a dense display", async (t) => {
    const text = effectOf({ fields: [{ type: "attractor", position: [1, 1, 0], radius: 0.5 }] });
    const page = await open(t, text, { deviceScaleFactor: 2 });
    const box = await page.getByRole("application").boundingBox();
    assert.equal((await shown(page)).height, 2 * box.height);
    const meter = box.height / camera.height;
    const knob = (name) => page.getByRole("application").getByRole("button", { name }).locator(".reach");
    await dragBy(page, knob("attractor of dots"), -2 * meter, 0);
    await settled(page);
    await dragBy(page, knob("radius"), meter / 2, 0);
    const [{ position, radius }] = JSON.parse(await saved(page)).layers[0].fields;
    assert.ok(Math.hypot(position[0] + 1, position[1] - 1, position[2], radius - 1) < 0.02, `${position} ${radius}`);
    await page.keyboard.press("Control+z");
    await page.keyboard.press("Control+z");
    assert.equal(await saved(page), text);

    const grid = '{"layers": [{"type": "heat", "width": 64, "height": 32, "sources": []}]}';
    await write(page, grid);
    await button(page, "Restart").click();
    assert.equal(await difference(page, grid, 0), 0);
    await dragBy(page, page.getByRole("application"), 20, 0);
    const { width, height, data } = await shown(page);
    assert.ok(data[4 * (width * (height >> 1) + (width >> 1))] > 100);
});

test("WebGL draws the same, and again after its context is lost", async (t) => {
    const text = effectOf({}, { camera, post: { bloom: 0 } });
    const page = await open(t, text);
    await goTo(page, 1);
    await settled(page, "[data-renderer=cpu]");
    const [worker] = page.workers();
    await worker.evaluate(() => {
        const { getContext } = OffscreenCanvas.prototype;
        OffscreenCanvas.prototype.getContext = function (...values) {
            return (self.latestContext = getContext.apply(this, values));
        };
    });
    await page.getByLabel("Renderer").selectOption("webgl");
    await settled(page, "[data-renderer=webgl]");
    assert.ok((await difference(page, text, 1)) < 24);
    await worker.evaluate(() => self.latestContext.getExtension("WEBGL_lose_context").loseContext());
    await goTo(page, 0.5);
    assert.ok((await difference(page, text, 0.5)) < 24);
    await settled(page, "[data-renderer=webgl]");
});

test("the watchdog stops a heavy effect, a reload does not start it, and an edit does", async (t) => {
    const page = await openPage(t, undefined, quick);
    await page.clock.install();
    await page.goto(studio + toFragment("heavy", effectOf({ rate: 400000 }, { camera, warmup: 600 })));
    const notice = (text) => page.getByRole("alert").getByText(text);
    while (!(await notice("too heavy to run here").isVisible())) await page.clock.fastForward(20000);
    await write(page, effectOf({ rate: 400000 }, { camera, warmup: 599 }));
    while (!(await button(page, "Stop").isVisible())) await page.clock.fastForward(500);
    await page.reload();
    await notice("It was too heavy the last time").waitFor();
    await write(page, effectOf({}));
    await goTo(page, 0.5);
    assert.equal(await difference(page, effectOf({}), 0.5), 0);
});
