// The pages in web/examples. Reduced motion keeps them cheap, and the same in every run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { screenshot, serve, useBrowser } from "./support/browser.js";
import { root } from "./support/command.js";
import { countPixels, isFlame, isGasFlame, pixelAt, waitForPicture } from "./support/pictures.js";

const openPage = useBrowser();
const examples = `${await serve(root)}web/examples/`;

async function open(t, name, viewport) {
    const page = await openPage(t, undefined, { viewport, reducedMotion: "reduce" });
    const complaints = [];
    page.on(
        "console",
        (message) => /error|INVALID/.test(message.type() + message.text()) && complaints.push(message.text()),
    );
    t.after(() => assert.deepEqual(complaints, []));
    await page.goto(examples + name);
    return page;
}

test("the plain page draws every effect, and changes the campfire's state", async (t) => {
    const page = await open(t, "page.html", { width: 500, height: 500 });
    await page.waitForFunction(() =>
        [...document.querySelectorAll("wick-effect")].every((one) => one.shadowRoot.querySelector("slot").hidden),
    );
    const campfire = page.locator("#campfire");
    assert.ok(countPixels(await screenshot(campfire), isFlame) > 100);
    await page.getByLabel("The campfire is").selectOption("gas");
    await waitForPicture(campfire, (picture) => countPixels(picture, isGasFlame) > 100);
});

test("in three.js, a bar hides the flames behind it", async (t) => {
    const page = await open(t, "three.html", { width: 200, height: 384 });
    const picture = await waitForPicture(page, (picture) => countPixels(picture, isFlame) > 200);
    const [onBar, besideBar] = [pixelAt(picture, 0.5, 0.6)[0], pixelAt(picture, 0.46, 0.6)[0]];
    assert.ok(onBar < 180 && besideBar > 230, `red is ${onBar} on the bar, and ${besideBar} beside it`);
});
