import assert from "node:assert/strict";
import { test } from "node:test";
import { createWick } from "../src/tools.ts";
import { handlesOf } from "../studio/stage/handles.ts";
import { rulerTimes, tracksOf } from "../studio/stage/marks.ts";
import { orbit, pan, Sight, zoom } from "../studio/stage/sight.ts";
import { Simulation } from "../studio/stage/simulation.ts";

const wick = await createWick();
const never = () => false;

async function load(layer, rest) {
    const layers = [{ type: "particles", name: "dots", spread: 30, speed: 1, ...layer }];
    const effect = await wick.loadEffect(JSON.stringify({ ...rest, layers }));
    return [effect, effect.get()];
}

function straightHash(effect, seconds) {
    const world = wick.createWorld();
    world.spawn(effect, { seed: 0 });
    world.advance(seconds);
    return world.hash();
}

test("after any mix of playing, seeking, stepping and editing, a pause is a straight run", async () => {
    let seed = 1;
    const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
    const sometimes = () => below(20) === 0;
    const variant = () => load({ rate: 20 + below(50) }, { warmup: below(8) ? 0.3 : 0, tick_rate: below(8) ? 60 : 25 });
    const simulation = new Simulation(wick, ...(await variant()));
    const moves = [
        () => simulation.play(below(200) / 1000, sometimes),
        () => simulation.seek(below(30000) / 1000),
        () => simulation.step(below(2) ? 1 : -3),
        () => simulation.work(sometimes),
        async () => simulation.replace(...(await variant()), below(2) === 0),
    ];
    for (let round = 0; round < 150; round++) {
        for (let count = below(5); count >= 0; count--) await moves[below(moves.length)]();
        simulation.work(never);
        simulation.settle();
        simulation.work(never);
        assert.equal(simulation.world.hash(), straightHash(simulation.effect, simulation.time), `round ${round}`);
    }
});

test("an edit while playing keeps the particles, and a seek back starts from a checkpoint", async () => {
    const simulation = new Simulation(wick, ...(await load({ rate: 100, life: 5 })));
    let steps = 0;
    simulation.seek(20);
    simulation.work(never);
    simulation.seek(15);
    simulation.work(() => !++steps);
    assert.ok(steps < 60, `${steps} steps`);
    simulation.replace(...(await load({ rate: 0, life: 5 })), true);
    simulation.play(0.1, never);
    assert.ok(simulation.world.particleCount > 480);
});

test("a one-shot repeats", async () => {
    const simulation = new Simulation(wick, ...(await load({ bursts: [{ count: 5 }], life: 0.2 })));
    const counts = Array.from({ length: 12 }, () => {
        simulation.play(0.1, never);
        simulation.work(never);
        return simulation.world.particleCount;
    });
    assert.match(counts.join(""), /^5+0+5+0*$/);
});

test("marks count from the end of the warm-up", async () => {
    const bursts = [{ time: 0.5, count: 1, every: 1 }];
    const [, outline] = await load({ start: 1, duration: 4, rate: 5, bursts }, { warmup: 2 });
    const span = { start: 0, end: 3 };
    assert.deepEqual(tracksOf(outline, 10), [{ name: "dots", layer: 0, span, bursts: [0.5, 1.5, 2.5] }]);
    assert.deepEqual(rulerTimes(0.7, 4), [0, 0.2, 0.4, 0.6]);
});

test("from any view, a grip that stays where it is writes what is there", async () => {
    const fields = [{ type: "vortex", position: [10, 20, 30], axis: [0, 3, 4], radius: { min: 10, max: 30 } }];
    const colliders = [
        { type: "box", position: [-20, 0, 0], size: [10, 20, 30], rotation: [10, 20, 30] },
        { type: "plane", space: "world", position: [0, -5, 0], normal: [0, 1, 0] },
    ];
    const [, outline] = await load({ fields, colliders }, { unit: 0.01 });
    const numbers = (value) => (typeof value === "number" ? [value] : Object.values(value));
    let view = { position: [0, 1, 4], target: [0, 0, 0], fov: 40 };
    for (let turn = 0; turn < 10; turn++) {
        view = zoom(pan(orbit(view, 0.7, 0.1), 0.01, -0.02), 1.03);
        const sight = new Sight(view, 800, 600);
        const handles = handlesOf(outline, [0.1, 0.2, 0], sight, []);
        const keys = handles.map(({ grips }) => grips.map(({ key }) => key).join(" "));
        assert.deepEqual(keys, ["position axis radius", "position size", "position normal"]);
        for (const { path, grips } of handles) {
            for (const { key, place, valueAt } of grips) {
                const written = numbers([...path, key].reduce((parent, name) => parent[name], outline));
                numbers(valueAt(place)).forEach((part, i) => assert.ok(Math.abs(part - written[i]) < 0.06, key));
                const [[x, y], [toX, toY]] = [sight.spot(place), sight.spot(sight.slide(place, 7, -9))];
                assert.ok(Math.hypot(toX - x - 7, toY - y + 9) < 1e-6);
            }
        }
    }
});
