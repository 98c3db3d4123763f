// Works the built studio as a person would.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import assert from "node:assert/strict";
import { decode } from "fast-png";
import { runWick, scratchFolder } from "./command.js";

export const studio = new URL("../../../build/web/index.html", import.meta.url).href;

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const editor = (page) => page.getByRole("textbox", { name: "The effect's JSON" });

/** Waits until the viewport shows the latest edit. */
export const settled = (page, more = "[data-renderer]") =>
    page.locator(`.viewport canvas[aria-busy=false]${more}`).waitFor();

export async function dragBy(page, target, right, down) {
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 2 });
    await page.mouse.up();
}

/** The text that saving gives. */
export async function saved(page) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
    return readFileSync(await download.path(), "utf8");
}

/** The viewport's picture. */
export async function shown(page) {
    await settled(page);
    const url = await page.locator(".viewport canvas").evaluate((canvas) => canvas.toDataURL());
    return decode(Buffer.from(url.split(",")[1], "base64"));
}

/** The greatest difference in any channel from what the command draws. */
export async function difference(page, text, seconds, ...flags) {
    const { width, height, data } = await shown(page);
    const file = join(scratchFolder(), "effect.json");
    writeFileSync(file, text);
    const expected = await runWick(
        "render",
        file,
        "--time",
        seconds,
        "--size",
        `${width}x${height}`,
        "-o",
        "-",
        ...flags,
    );
    assert.equal(data.length, expected.length);
    return expected.reduce((most, level, index) => Math.max(most, Math.abs(level - data[index])), 0);
}

/** Clicks the open export's Download, and gives the files of these names. */
export async function downloaded(page, ...names) {
    const downloads = names.map((name) => page.waitForEvent("download", (file) => file.suggestedFilename() === name));
    await button(page.getByRole("dialog"), "Download").click();
    return Promise.all(downloads.map(async (file) => readFileSync(await (await file).path())));
}

/** Drops a file on the page. */
export function drop(page, name, content) {
    return page.evaluate(
        ([name, bytes]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            for (const type of ["dragenter", "drop"])
                document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
        },
        [name, [...Buffer.from(content)]],
    );
}
