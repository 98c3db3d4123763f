// <wick-effect> and fetchEffect, from the built wick.js.
import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "fast-png";
import { serve, useBrowser } from "./support/browser.js";
import { root } from "./support/command.js";

const openPage = useBrowser();
const site = await serve(`${root}build/web`);

const [RED, GREEN, BLUE, BLACK] = ["255,0,0,255", "0,255,0,255", "0,0,255,255", "0,0,0,255"];

/** A white dot, times `color`, in the upper half of the picture. */
function dot(color, layer = {}) {
    const base = { type: "particles", name: "dot", position: [0, 0.5, 0], rate: 60, life: 0.2, size: 0.8 };
    return JSON.stringify({
        wick: 1,
        name: "a dot",
        camera: { position: [0, 0, 5], target: [0, 0, 0], height: 2 },
        post: { bloom: 0, tonemap: "none" },
        layers: [
            { ...base, speed: { min: 0, max: 0.01 }, color, intensity: 20, texture: "soft", blend: "add", ...layer },
        ],
        states: { blue: { "dot.color": "#0000ff" } },
    });
}

const FILES = {
    "red.json": dot("#ff0000"),
    "green.json": dot("#00ff00"),
    "flash.json": dot("#ff0000", { rate: 0, start: 0.05, life: 0.1, bursts: [{ time: 0, count: 5 }] }),
    "idle.json": dot("#00ff00", { rate: 0, life: 60 }),
    "typo.json": '{"wick": 1,\n"layers": [{"type": "particles", "rat": 1}]}',
    "deep/textured.json": dot("#ffffff", { texture: "art/dot #1.png" }),
    "deep/art/dot #1.png": Buffer.from(encode({ width: 1, height: 1, data: new Uint8Array([0, 255, 0, 255]) })),
    "untextured.json": dot("#ffffff", { texture: "absent.png" }),
    "elsewhere.json": dot("#ffffff", { texture: `${site}deep/art/dot.png` }),
};

function addHelpers() {
    const nextFrame = () => new Promise(requestAnimationFrame);
    const canvasOf = (element) => element.shadowRoot.querySelector("canvas");
    const contexts = [];
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        const context = getContext.call(this, kind, ...rest);
        if (kind === "webgl2") contexts.push(context);
        return context;
    };
    Object.assign(globalThis, {
        $: (selector = "wick-effect") => document.querySelector(selector),
        all: () => [...document.querySelectorAll("wick-effect")],
        liveContexts: () => contexts.filter((context) => !context.isContextLost()),
        canvasOf,
        pixel(element, down = 0.25) {
            const canvas = canvasOf(element);
            return canvas
                .getContext("2d")
                .getImageData(canvas.width / 2, canvas.height * down, 1, 1)
                .data.join();
        },
        async waitFrames(count) {
            while (count--) await nextFrame();
        },
        log: [],
    });
    for (const type of ["load", "error", "ended"]) {
        const record = (event) => event.target.localName === "wick-effect" && log.push(event.message ?? type);
        document.addEventListener(type, record, true);
    }
}
/* global $, all, liveContexts, canvasOf, pixel, waitFrames, log */

async function open(t, body, options) {
    const page = await openPage(t, undefined, { viewport: { width: 640, height: 480 }, ...options });
    await page.addInitScript(addHelpers);
    const html = `<!doctype html><style>wick-effect { width: 64px; height: 36px; float: left }</style>
        <script type="module" src="wick.js"></script>${body}`;
    await page.route(site, (route) => route.fulfill({ contentType: "text/html", body: html }));
    await page.route(/\.(json|png)$/, (route) => {
        const body = FILES[decodeURIComponent(route.request().url().slice(site.length))];
        return body ? route.fulfill({ body }) : route.fallback();
    });
    await page.goto(site);
    return page;
}

const shows = (page, color, selector) =>
    page.waitForFunction(([color, selector]) => pixel($(selector)) === color, [color, selector]);

const timePasses = (page) =>
    page.evaluate(async () => {
        const before = $().instance.time;
        await waitFrames(3);
        return $().instance.time > before;
    });

test("it follows its size, the pixel ratio and its attributes", async (t) => {
    const page = await open(t, '<wick-effect src="red.json">Loading</wick-effect>', { deviceScaleFactor: 2 });
    await shows(page, RED);
    assert.deepEqual(await page.evaluate(() => log), ["load"]);
    assert.equal(await page.getByRole("img", { name: "a dot" }).count(), 1);
    assert.equal(await page.evaluate(() => $().shadowRoot.querySelector("slot").hidden), true);
    assert.deepEqual(await page.evaluate(() => [canvasOf($()).width, canvasOf($()).height]), [128, 72]);
    assert.equal(await page.evaluate(() => pixel($(), 0.9)), BLACK);

    await page.evaluate(() => Object.assign($(), { paused: true, state: "blue", style: "width: 50px" }));
    await shows(page, BLUE);
    await page.waitForFunction(() => canvasOf($()).width === 100);
    assert.equal(await timePasses(page), false);

    for (const [background, corner] of Object.entries({ "#102030": "16,32,48,255", transparent: "0,0,0,0" })) {
        await page.evaluate((background) => $().setAttribute("background", background), background);
        await page.waitForFunction((corner) => pixel($(), 0.9) === corner, corner);
    }
    await page.evaluate(() => $().setAttribute("alt", ""));
    assert.equal(await page.getByRole("img").count(), 0);

    const hashes = await page.evaluate(async () => {
        const found = [];
        for (const seed of ["1", "2", "1"]) {
            $().setAttribute("seed", seed);
            await waitFrames(2);
            found.push($().instance.world.hash());
        }
        return found;
    });
    assert.deepEqual([hashes[0] === hashes[1], hashes[0] === hashes[2]], [false, true]);
});

test("it rests off screen, in a hidden tab, and under reduced motion", async (t) => {
    const page = await open(t, '<wick-effect src="flash.json"></wick-effect>', { reducedMotion: "reduce" });
    await page.waitForFunction(() => parseInt(pixel($())) > 100); // It begins empty, so this is a later moment.
    assert.equal(await timePasses(page), false);

    await page.evaluate(() => ($().src = "red.json"));
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.waitForFunction(() => $().instance?.time > 0 && $().playing);
    assert.equal(await timePasses(page), true);

    for (const away of [true, false]) {
        await page.evaluate((away) => ($().style.marginTop = away ? "200vh" : "0"), away);
        await page.waitForFunction((away) => $().playing !== away, away);
        assert.equal(await timePasses(page), !away);
    }
    for (const hidden of [true, false]) {
        await page.evaluate((value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
            return waitFrames(1);
        }, hidden);
        assert.equal(await timePasses(page), !hidden);
    }

    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.waitForFunction(() => !$().playing);
    await page.evaluate(() => $().play());
    assert.equal(await timePasses(page), true);

    await page.evaluate(() => Object.assign($(), { src: "flash.json" }).setAttribute("once", ""));
    await page.waitForFunction(() => log.includes("ended") && !$().playing);
    await page.evaluate(() => ($().removeAttribute("once"), $().play()));
    await page.waitForFunction(
        () => $().instance.time < (globalThis.latest ?? 0) || void (globalThis.latest = $().instance.time),
    );
    assert.equal(await page.evaluate(() => log.filter((entry) => entry === "ended").length), 1);

    await page.evaluate(() => ($().src = "idle.json"));
    await page.waitForFunction(() => $().instance?.time > 0.05);
    await page.evaluate(() => $().instance.emit("dot", 5));
    await shows(page, GREEN);
});

test("it says what is wrong and where, and the latest src wins", async (t) => {
    const page = await open(t, "<wick-effect>No fire</wick-effect>");
    const outcome = async (attributes) => {
        await page.evaluate((attributes) => {
            log.length = 0;
            for (const [name, value] of Object.entries(attributes)) $().setAttribute(name, value);
        }, attributes);
        return (await page.waitForFunction(() => log[0])).jsonValue();
    };
    assert.match(await outcome({ src: "absent.json" }), /^absent\.json: cannot be fetched: the server answered 404/);
    assert.match(await outcome({ src: "./" }), /a web page in its place/);
    assert.match(await outcome({ src: "typo.json" }), /^typo\.json:2: .*"rate"/);
    assert.match(await outcome({ src: "untextured.json" }), /absent\.png.*404/);
    assert.match(await outcome({ src: "elsewhere.json" }), /not a URL/);
    assert.equal(await page.evaluate(() => $().shadowRoot.querySelector("slot").hidden), false);

    assert.equal(await outcome({ src: "deep/textured.json" }), "load");
    assert.match(await outcome({ state: "bleu" }), /"bleu"/);
    assert.match(await outcome({ state: "", seed: "-1" }), /^seed: expected a whole number/);
    assert.match(await outcome({ background: "red" }), /^background: expected/);
    await shows(page, GREEN);

    await page.route("**/slow.json", () => undefined);
    const asked = page.waitForRequest("**/slow.json");
    await page.evaluate(() => ($().src = "slow.json"));
    await asked;
    const canceled = page.waitForEvent("requestfailed");
    assert.equal(await outcome({ src: "red.json" }), "load");
    await canceled;
    await shows(page, RED);
    assert.deepEqual(await page.evaluate(() => log), ["load"]);
});

test("two dozen share one WebGL context, outlive its loss, and free it", async (t) => {
    const element = (i) =>
        `<wick-effect src="${i % 2 ? "green" : "red"}.json" renderer="webgl" paused
            style="height: ${i % 3 ? 36 : 200}px; width: 50px"></wick-effect>`;
    const elements = Array.from({ length: 24 }, (_, i) => element(i)).join("");
    const early = '<script>Object.assign($("wick-effect:last-of-type"), { src: "red.json", state: "blue" })</script>';
    const page = await open(t, elements + early);
    const expected = Array.from({ length: 23 }, (_, i) => (i % 2 ? GREEN : RED)).concat(BLUE);
    const allShow = () =>
        page.waitForFunction((expected) => all().every((one, i) => pixel(one) === expected[i]), expected);
    await allShow();
    assert.equal(await page.evaluate(() => liveContexts().length), 1);

    await page.evaluate(() => {
        for (const one of all()) canvasOf(one).getContext("2d").reset();
        liveContexts()[0].getExtension("WEBGL_lose_context").loseContext();
    });
    await allShow();
    assert.equal(await page.evaluate(() => liveContexts().length), 1);

    const facts = await page.evaluate(async () => {
        const first = $();
        const { instance, effect } = first;
        document.body.append(first);
        await waitFrames(1);
        const survivesMove = first.instance === instance;
        for (const one of all()) one.remove();
        await waitFrames(1);
        const freed = instance.world.destroyed && effect.destroyed && canvasOf(first).width === 0;
        const contexts = liveContexts().length;
        first.setAttribute("renderer", "cpu");
        document.body.append(first);
        return { survivesMove, freed, contexts };
    });
    assert.deepEqual(facts, { survivesMove: true, freed: true, contexts: 0 });
    await shows(page, RED);
});
