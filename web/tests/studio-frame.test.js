import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "fast-png";
import { toFragment } from "../studio/model/link.ts";
import { useBrowser } from "./support/browser.js";
import { button, drop, editor, saved, studio } from "./support/studio.js";

const openPage = useBrowser();
const tiny = '// Tiny.\r\n{"layers": [\r\n  {"type": "particles", "name": "dots", "rate": 0}\r\n]}\r\n';
const link = studio + toFragment("tiny", tiny);
/** The stage does not play, which spares the processor. */
const paused = { reducedMotion: "reduce" };

const shows = (page, text) => editor(page).filter({ hasText: text }).waitFor();

async function typeAtEnd(page, text) {
    await editor(page).press("Control+End");
    await page.keyboard.insertText(text);
    await shows(page, text);
}

async function reload(page) {
    await page.reload();
    await button(page, "JSON").click();
}

test("a mistake is marked and undone, and edits to a linked effect outlast a reload and another link", async (t) => {
    const page = await openPage(t, link, paused);
    await button(page, "JSON").click();
    await page.getByRole("treeitem", { name: "dots" }).click();
    await page.locator(".cm-selected-item", { hasText: '"dots"' }).waitFor();
    await button(page, "Hide dots").click();
    await shows(page, '"rate": 0, "visible": false}');
    await button(page, "Undo").click();
    await typeAtEnd(page, "oops");
    assert.equal(await page.locator(".cm-lintRange-error").textContent(), "oops");
    assert.equal(await page.locator(".pane[inert]").count(), 2);
    await page.keyboard.press("Control+z");
    await page.locator(".cm-lintRange-error").waitFor({ state: "detached" });
    await typeAtEnd(page, "// Mine.");
    await reload(page);
    await shows(page, "// Mine.");

    await page.goto(studio + toFragment("<b>other</b>", tiny.replace("Tiny", "Other")));
    await shows(page, "// Other.");
    assert.equal(await page.getByLabel("File name").first().inputValue(), "<b>other</b>");
    await button(page, "Drafts").click();
    await page.getByRole("button", { name: /^tiny .*not saved/ }).click();
    await shows(page, "// Mine.");
    assert.equal(await saved(page), `${tiny}// Mine.`);
});

test("two tabs on one draft each keep their own work, through a crash", async (t) => {
    const first = await openPage(t, link, paused);
    await button(first, "JSON").click();
    await typeAtEnd(first, "// Both.");
    const second = await first.context().newPage();
    await second.goto(studio);
    await button(second, "JSON").click();
    await typeAtEnd(second, " Second.");
    await typeAtEnd(first, " First.");
    await reload(second);
    await shows(second, "// Both. Second.");
    await second.close();
    const session = await first.context().newCDPSession(first);
    session.send("Page.crash").catch(() => {});
    await first.waitForEvent("crash");
    const third = await first.context().newPage();
    await third.goto(studio);
    await button(third, "JSON").click();
    await shows(third, "// Both. First.");
});

test("an effect and its textures are dropped in any order, and outlast a reload", async (t) => {
    const page = await openPage(t, link, paused);
    const png = encode({ width: 1, height: 1, data: new Uint8Array([255, 0, 0, 255]) });
    const layers = ["art/a.png", "b.png"].map((texture) => ({ type: "particles", rate: 0, texture }));
    await button(page, "Files").waitFor();
    await drop(page, "a.png", png);
    await page.getByText("Added a.png.").waitFor();
    await drop(page, "leaves.json", JSON.stringify({ layers }));
    await page.getByText("this effect needs: b.png").waitFor();
    await drop(page, "b.png", png);
    await page.getByText("Added b.png.").waitFor();
    await drop(page, "comet.plist", "<plist>");
    await page.getByText("wick convert comet.plist").waitFor();
    await page.reload();
    await button(page, "Files").click();
    assert.equal(await page.getByRole("dialog").getByText("In use").count(), 2);
});

test("a failure of storage is shown, and drafts last as long as the page", async (t) => {
    const page = await openPage(t, undefined, paused);
    await page.addInitScript(() => {
        IDBObjectStore.prototype.put = Storage.prototype.setItem = () => {
            throw new DOMException("Full", "QuotaExceededError");
        };
    });
    await page.goto(link);
    await page.getByText("storage is full").waitFor();
    await button(page, "JSON").click();
    await typeAtEnd(page, "// Mine.");
    await drop(page, "other.json", tiny.replace("Tiny", "Other"));
    await shows(page, "// Other.");
    await button(page, "Show drafts").click();
    await page.getByRole("button", { name: /^tiny / }).click();
    await shows(page, "// Mine.");
});

test("Space plays after a click on a button, and presses one that the keyboard has reached", async (t) => {
    const page = await openPage(t, link, paused);
    await button(page, "Hide dots").click();
    await page.keyboard.press("Space");
    await button(page, "Pause").waitFor();
    await button(page, "Show dots").waitFor();
    await button(page, "Undo").press("Space");
    await button(page, "Hide dots").waitFor();
});
