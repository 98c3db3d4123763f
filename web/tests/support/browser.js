// Chromium and a file server for tests. Each test file shares one browser.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import assert from "node:assert/strict";
import { decode } from "fast-png";
import { chromium } from "playwright-core";

const TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".png": "image/png",
};

const FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    // Compositing the page through that software GPU too would double the cost of every frame.
    "--disable-gpu-compositing",
    // Each window would load its address bar's popups, which costs more than the studio does. This replaces
    // Playwright's list of features, so PaintHolding, which drops input just after a navigation, is named again.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,PaintHolding",
];

/** Starts the `chromium` on PATH, or the one that CHROMIUM names, with WebGL in software. */
export function launchBrowser() {
    const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    return chromium.launch({ executablePath, args: FLAGS });
}

/**
 * Call once at the top of a test file. It gives `openPage(t, url, options)`, which opens a page with storage of its
 * own, closes it when test `t` ends, and fails that test if the page threw. `options` are those of Playwright's
 * `newContext`. With no `url` the page stays blank, so that routes and scripts can be added first.
 */
export function useBrowser() {
    let browser;
    after(async () => (await browser)?.close());
    return async function openPage(t, url, options = {}) {
        browser ??= launchBrowser();
        const context = await (await browser).newContext({ viewport: { width: 1366, height: 768 }, ...options });
        const thrown = [];
        context.on("weberror", (event) => thrown.push(event.error().stack ?? String(event.error())));
        t.after(async () => {
            await context.close();
            assert.deepEqual(thrown, [], "the page threw");
        });
        const page = await context.newPage();
        if (url) await page.goto(url);
        return page;
    };
}

/** Serves a folder on a free loopback port until the process ends, and gives its address, which ends in a slash. */
export async function serve(folder) {
    const server = createServer(async (request, response) => {
        const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
        try {
            const content = await readFile(join(folder, join("/", decodeURIComponent(path))));
            response
                .writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" })
                .end(content);
        } catch {
            response.writeHead(404).end();
        }
    });
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    return `http://127.0.0.1:${server.address().port}/`;
}

/** A screenshot of a page or a locator, as `{width, height, channels, data}`. */
export async function screenshot(target, options) {
    return decode(await target.screenshot(options));
}
