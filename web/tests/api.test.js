import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "fast-png";
import { WickError } from "../src/error.ts";
import { createWick } from "../src/player.ts";
import { createWick as createTools, propertyTable } from "../src/tools.ts";

const wick = await createWick();
const image = encode({ width: 2, height: 2, data: new Uint8Array(16).fill(255) });
const load = (layer, rest, options) =>
    wick.loadEffect(JSON.stringify({ layers: [{ type: "particles", name: "main", ...layer }], ...rest }), options);

async function start(layer, rest, spawnOptions) {
    const effect = await load(layer, rest);
    const world = wick.createWorld();
    return { effect, world, instance: world.spawn(effect, { seed: 1, ...spawnOptions }) };
}

test("an error has C's message, with its line and path", async () => {
    for (const name of ["flames", "tall flames"]) {
        const text = `{"layers": [\n{"type": "particles", "name": "${name}",\n"life": -1}]}`;
        const error = await wick.loadEffect(text, { name: "fire.json" }).catch((thrown) => thrown);
        assert.ok(error instanceof WickError);
        assert.match(error.message, /^fire\.json:3: .*flames\.life: -1 is out of range/);
        assert.deepEqual([error.line, error.path, error.status], [3, `${name}.life`, "invalid"]);
    }
    await assert.rejects(wick.loadEffect('{\n"layers": ['), { path: undefined, message: /ends early/ });
    await assert.rejects(wick.loadEffect({}), /as a string/);
});

test("a foreign file gets a pointer to wick convert", async () => {
    for (const text of [
        '<?xml version="1.0"?><plist/>',
        "Fire\n- Delay -\nactive: false",
        '{"lifetime": {"min": 1}}',
    ]) {
        await assert.rejects(wick.loadEffect(text), /wick convert/);
    }
});

test("files come from a table, a map or a function, which is asked once for each", async () => {
    const layers = ["a.png", "b.png"].map((texture) => ({ type: "particles", texture }));
    const asked = [];
    const slowly = async (name) => (asked.push(name), image);
    for (const files of [{ "a.png": image, "b.png": image }, new Map(layers.map((l) => [l.texture, image])), slowly]) {
        const effect = await wick.loadEffect(JSON.stringify({ layers }), { files });
        assert.equal(effect.get("layers.1.texture"), "b.png");
    }
    assert.deepEqual(asked, ["a.png", "b.png"]);

    const textured = (files) => load({ texture: "constructor" }, {}, { files });
    await assert.rejects(textured({}), { path: "main.texture", message: /no such file was given/ });
    await assert.rejects(
        textured(() => Promise.reject(new Error("offline"))),
        /offline/,
    );
    await assert.rejects(
        textured(() => image.subarray(0, 45)),
        /damaged|not a readable/,
    );
});

test("the host gives triangles and draws text", async () => {
    const shape = { type: "mesh", file: "ship.obj" };
    await assert.rejects(load({ shape }), /give its triangles/);
    const meshes = { "ship.obj": { positions: [5, 0, 0, 5, 1, 0, 5, 0, 1], indices: [0, 1, 2] } };
    const world = wick.createWorld();
    const effect = await load({ shape, speed: 0 }, { scene: [{ mesh: "ship.obj" }] }, { meshes });
    const instance = world.spawn(effect, { events: ["birth"] });
    world.update(0.1);
    assert.equal(world.events[0].position[0], 5);
    instance.setMesh({ positions: [7, 0, 0, 7, 1, 0, 7, 0, 1] });
    world.update(0.1);
    world.update(0.1);
    assert.ok(Math.abs(world.events[0].position[0] - 7) < 1e-5);

    const heat = JSON.stringify({ layers: [{ type: "heat", width: 32, height: 32, sources: [{ text: "Hi" }] }] });
    await assert.rejects(wick.loadEffect(heat), /drawText/);
    const requests = [];
    const drawText = (request) => (
        requests.push(request),
        { width: 3, height: 2, levels: new Uint8Array(6).fill(255) }
    );
    assert.deepEqual((await wick.loadEffect(heat, { drawText })).gridSize, { width: 32, height: 32 });
    assert.deepEqual([requests[0].text, requests[0].align], ["Hi", "center"]);
});

test("an effect reads back with its defaults, and a copy changes alone", async () => {
    const effect = await load({}, { name: "Test", states: { big: { "main.size": 9 } } });
    const copy = effect.copy();
    copy.set("main.life", { min: 1, max: 2 });
    copy.applyState("big");
    assert.deepEqual([effect.name, effect.states, effect.get().layers[0].rate], ["Test", ["big"], 50]);
    assert.deepEqual([copy.get("main.life"), copy.get("main.size"), copy.states], [{ min: 1, max: 2 }, 9, []]);
    assert.notDeepEqual(effect.get("main.life"), copy.get("main.life"));
    assert.throws(() => effect.set("main.rat", 1), /rate/);
    assert.throws(() => effect.set("main.rate", NaN), /finite/);
});

test("an instance is placed, and reports its events", async () => {
    const { world, instance } = await start({ rate: 0, speed: 2, life: 0.5 }, {}, { events: ["birth", "collision"] });
    instance.rotate([0, 0, 1, 0]);
    instance.teleport([3, 0.5, 0]);
    const floor = world.addCollider({ type: "plane", name: "floor" });
    instance.emit("main", 1);
    world.update(0.4);
    const [birth, hit] = world.events;
    assert.deepEqual(
        [birth.type, birth.layer, birth.instance, birth.position],
        ["birth", "main", instance.id, [3, 0.5, 0]],
    );
    assert.deepEqual([hit.type, hit.collider, hit.colliderId, hit.normal[1]], ["collision", "floor", floor.id, 1]);
    assert.equal(instance.countParticles("main"), 1);
    assert.throws(() => instance.emit("none", 1), WickError);
    assert.throws(() => instance.move([1, 2]), /3 numbers/);
});

test("each way to steer an instance changes its state", async () => {
    const other = await load({ speed: 9 });
    const changes = [
        () => undefined,
        ({ instance }) => instance.move([1, 0, 0]),
        ({ instance }) => instance.set("main.rate", 200),
        ({ instance }) => instance.setState("slow"),
        ({ instance }) => instance.replace(other),
        ({ instance }) => instance.setQuality(0.3),
        ({ instance }) => instance.setTimeScale(0.5),
        ({ instance }) => instance.pause(),
        ({ instance }) => instance.stop(),
        ({ instance }) => instance.step(3),
        ({ instance }) => instance.remove(),
        ({ world }) => world.addWind([0, 0, 0]).set([4, 0, 0]),
        ({ world }) => world.addField({ type: "gravity" }),
        ({ world }) => world.addField({ type: "gravity" }).set("acceleration", [0, 0, 3]),
    ];
    const hashes = new Set();
    for (const change of changes) {
        const running = await start({ speed: 1, drag: 1 }, { states: { slow: { "main.speed": 0.1 } } });
        running.world.update(0.2);
        change(running);
        running.world.update(0.5);
        assert.ok(!hashes.has(running.world.hash()), `${change} did nothing new`);
        hashes.add(running.world.hash());
    }
});

test("a scaled instance needs a camera as much larger", async () => {
    const { world, instance } = await start({});
    world.update(1);
    const before = world.fitCamera().height;
    instance.scale(2);
    world.update(0);
    assert.ok(Math.abs(world.fitCamera().height / before - 2) < 0.1);
});

test("seeking, restarting and copying return to the same state", async () => {
    const { world, instance } = await start({ spread: 30 });
    world.update(0.5);
    const [hash, checkpoint] = [world.hash(), world.copy()];
    for (const goBack of [
        () => instance.seek(0.5),
        () => world.copyFrom(checkpoint),
        () => (instance.restart(), world.update(0.5)),
    ]) {
        world.update(1);
        goBack();
        assert.deepEqual([world.hash(), instance.time], [hash, 0.5]);
    }
});

test("paint lights a grid", async () => {
    const effect = await wick.loadEffect(
        '{"layers": [{"type": "heat", "name": "fire", "width": 32, "height": 32, "sources": []}]}',
    );
    const [world, renderer] = [wick.createWorld(), wick.createCpuRenderer()];
    const instance = world.spawn(effect);
    const reddest = () =>
        Math.max(...renderer.draw(world, null, { width: 32, height: 32 }).filter((_, i) => i % 4 === 0));
    world.update(0.1);
    assert.equal(reddest(), 0);
    instance.paint("fire", { x: 16, y: 16, radius: 8 });
    world.update(0.05);
    assert.ok(reddest() > 100);
});

test("the host's matrices and a rectangle show what the same camera does", async () => {
    const { world } = await start({ spread: 40, speed: 1 });
    world.update(1);
    const renderer = wick.createCpuRenderer();
    const draw = (camera) => renderer.draw(world, camera, { width: 32, height: 32 });
    const expected = draw({ position: [0, 0, 5], target: [0, 0, 0], height: 4 });
    const view = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1];
    const projection = [0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, -0.1, 0, 0, 0, -1, 1];
    assert.ok(new Set(expected).size > 10);
    for (const camera of [
        { view, projection },
        { x: -2, y: -2, width: 4, height: 4 },
    ]) {
        assert.ok(draw(camera).every((level, i) => Math.abs(level - expected[i]) <= 1));
    }
    assert.throws(() => draw({}), /a camera needs/);
    assert.throws(() => renderer.draw(world, null, { width: -1, height: 1e9 }), WickError);
});

test("use after destroy throws, and things of two libraries do not mix", async () => {
    const { effect, world, instance } = await start({});
    const strange = (await createWick()).createWorld();
    assert.throws(() => strange.spawn(effect), /another createWick/);
    assert.throws(() => world.spawn(world), /expected a Wick effect/);
    effect.destroy();
    effect.destroy();
    world.update(0.5);
    assert.ok(world.particleCount > 0);
    assert.throws(() => world.spawn(effect), /the effect was destroyed/);
    world.destroy();
    assert.throws(() => instance.move([0, 0, 0]), /the world was destroyed/);
});

test("work that is undone leaves no memory behind", async () => {
    const own = await createWick();
    const text = JSON.stringify({ layers: [{ type: "particles", name: "main", texture: "a.png" }] });
    const inUse = async () => {
        await own.loadEffect(text).catch(() => undefined);
        const effect = await own.loadEffect(text, { files: async () => image });
        const [world, renderer] = [own.createWorld(), own.createCpuRenderer()];
        const instance = world.spawn(effect, { events: ["birth"] });
        instance.set("main.rate", 99);
        assert.throws(() => instance.set("main.texture", 5));
        world.update(0.2);
        assert.ok(world.events.length > 0 && effect.get().layers && world.stats.ticks > 0);
        renderer.draw(world, world.fitCamera(), { width: 16, height: 16 });
        for (const thing of [effect, world, renderer]) thing.destroy();
        return own.runtime.call("web_bytes_in_use");
    };
    const first = await inUse();
    assert.equal(await inUse(), first);
});

test("the tools have the property table", async () => {
    const layer = propertyTable(await createTools()).properties.find(({ name }) => name === "layers").group;
    const rate = layer.properties.find(({ name }) => name === "rate");
    assert.deepEqual([rate.types, rate.low, rate.help.length > 0], [["particles"], 0, true]);
    assert.throws(() => propertyTable(wick), /wick-fx\/tools/);
});
