// The WebGL renderer in Chromium, against the CPU renderer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, useBrowser } from "./support/browser.js";
import { readText, root } from "./support/command.js";

const openPage = useBrowser();
const address = await serve(root);

// This runs in the page or a worker, and gives what the steps below share.
async function prepare(address) {
    const { createWick } = await import(`${address}build/web/wick.js`);
    const wick = await createWick();
    const size = 64;
    const read = (canvas) => {
        const context = new OffscreenCanvas(size, size).getContext("2d");
        context.drawImage(canvas, 0, 0);
        return context.getImageData(0, 0, size, size).data;
    };
    const mean = (levels, of) =>
        levels.reduce((sum, level, i) => sum + (i % 4 < 3 ? of(level, i) : 0), 0) / (3 * size * size);
    const stage = async (text, seconds) => {
        const effect = await wick.loadEffect(text);
        const world = wick.createWorld();
        world.spawn(effect);
        world.advance(seconds);
        const camera = effect.gridSize ? null : (effect.ownCamera() ?? world.fitCamera());
        const expected = wick.createCpuRenderer().draw(world, camera, { width: size, height: size });
        const compare = (canvas) => ({
            light: mean(expected, (level) => level),
            difference: mean(read(canvas), (level, i) => Math.abs(level - expected[i])),
        });
        return { world, camera, compare };
    };
    return (globalThis.kit = { wick, size, stage });
}

function assertAgrees({ light, difference }) {
    assert.ok(light > 1, `the picture is blank: ${light}`);
    assert.ok(difference < 0.3 + 0.05 * light, `the mean difference is ${difference}, of ${light}`);
}

const particles = (layer) => JSON.stringify({ layers: [{ type: "particles", spread: 40, size: 0.3, ...layer }] });
const SPRITES = particles({ color: "#ff8030" });
const KINDS = {
    sprites: SPRITES,
    flames: particles({ blend: "flame", texture: "tongue", rate: 200 }),
    ribbons: particles({ draw: "ribbon", size: 0.1, rate: 10 }),
    grids: readText("effects/classic-grid.json"),
    solids: particles({ draw: "mesh", mesh: "chunk", rate: 10 }),
    volumes: JSON.stringify({ layers: [{ type: "fluid", resolution: [16, 24, 16] }] }),
};

test("WebGL", async (t) => {
    const page = await openPage(t, `${address}web/tests/support/blank.html`);
    const complaints = [];
    page.on("console", (message) => /GL_INVALID|INVALID_/.test(message.text()) && complaints.push(message.text()));
    await page.evaluate(prepare, address);

    for (const [kind, text] of Object.entries(KINDS)) {
        await t.test(`draws ${kind} as the CPU does`, async () => {
            const draw = async (text) => {
                const { wick, size, stage } = globalThis.kit;
                const { world, camera, compare } = await stage(text, 1);
                const renderer = (globalThis.shared ??= wick.createRenderer(new OffscreenCanvas(size, size), {
                    backend: "webgl",
                }));
                renderer.draw(world, camera);
                return compare(renderer.canvas);
            };
            assertAgrees(await page.evaluate(draw, text));
        });
    }

    await t.test("gives way to the CPU where it is software", async () => {
        const { backend, ...result } = await page.evaluate(async (text) => {
            const { wick, size, stage } = globalThis.kit;
            const { world, camera, compare } = await stage(text, 1);
            const renderer = wick.createRenderer(new OffscreenCanvas(size, size));
            renderer.draw(world, camera);
            return { backend: renderer.backend, ...compare(renderer.canvas) };
        }, SPRITES);
        assert.deepEqual([backend, result.difference], ["cpu", 0]);
    });

    await t.test("recovers from a lost context, and follows the canvas's size", async () => {
        const result = await page.evaluate(async (text) => {
            const { wick, size, stage } = globalThis.kit;
            const { world, camera, compare } = await stage(text, 1);
            const canvas = document.createElement("canvas");
            const renderer = wick.createRenderer(canvas, { backend: "webgl" });
            const next = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
            const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
            renderer.draw(world, camera);
            loser.loseContext();
            renderer.draw(world, camera);
            await next("webglcontextlost");
            loser.restoreContext();
            await next("webglcontextrestored");
            renderer.draw(world, camera);
            canvas.width = canvas.height = size;
            renderer.draw(world, camera);
            return compare(canvas);
        }, SPRITES);
        assertAgrees(result);
    });

    await t.test("leaves a host's state as it was, and is hidden by the host's depth", async () => {
        const { changed, error, shown, hidden } = await page.evaluate(async (text) => {
            const { wick, size, stage } = globalThis.kit;
            const { world, camera, compare } = await stage(text, 1);
            const gl = new OffscreenCanvas(size, size).getContext("webgl2", { alpha: false });
            gl.bindVertexArray(gl.createVertexArray());
            gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
            gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
            gl.bindFramebuffer(gl.READ_FRAMEBUFFER, gl.createFramebuffer());
            gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
            gl.bindSampler(0, gl.createSampler());
            gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
            gl.bindTexture(gl.TEXTURE_3D, gl.createTexture());
            gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
            gl.enable(gl.CULL_FACE);
            gl.frontFace(gl.CW);
            gl.blendFunc(gl.DST_COLOR, gl.SRC_ALPHA);
            gl.depthFunc(gl.GREATER);
            const names = Object.keys(WebGL2RenderingContext).filter(
                (name) =>
                    /_BINDING|^UNPACK_|^BLEND(_[SDE]|$)|_TEST$|MASK$|^(CULL_FACE|FRONT_FACE|DEPTH_FUNC|VIEWPORT|DITHER|CURRENT_PROGRAM|ACTIVE_TEXTURE)$/.test(
                        name,
                    ) && !/^(VERTEX_ATTRIB|UNIFORM_BLOCK)/.test(name),
            );
            const snapshot = () =>
                names.map((name) => gl.getParameter(gl[name])).map((value) => (value?.length ? value.join() : value));
            const before = snapshot();
            const renderer = wick.createGlRenderer(gl);
            const drawAtDepth = (depth) => {
                gl.clearDepth(depth);
                gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
                renderer.draw(world, { ...camera, near: 0.01, far: 100 });
                return compare(gl.canvas);
            };
            const [shown, hidden] = [drawAtDepth(1), drawAtDepth(0.0001)];
            renderer.destroy();
            const changed = snapshot().flatMap((value, i) => (value === before[i] ? [] : names[i]));
            return { changed, error: gl.getError(), shown, hidden };
        }, SPRITES);
        assert.deepEqual([changed, error], [[], 0]);
        assertAgrees(shown);
        assert.equal(hidden.difference, hidden.light);
    });

    await t.test("draws in a worker", async () => {
        const script = `
            (${prepare})("${address}").then(async ({ wick, size, stage }) => {
                const { world, camera, compare } = await stage(${JSON.stringify(SPRITES)}, 1);
                const renderer = wick.createRenderer(new OffscreenCanvas(size, size), { backend: "webgl" });
                renderer.draw(world, camera);
                postMessage(compare(renderer.canvas));
            }).catch(reportError);`;
        const run = (script) =>
            new Promise((resolve, reject) => {
                const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
                worker.onmessage = ({ data }) => resolve(data);
                worker.onerror = ({ message }) => reject(new Error(message));
            });
        assertAgrees(await page.evaluate(run, script));
    });

    assert.deepEqual(complaints, []);
});
