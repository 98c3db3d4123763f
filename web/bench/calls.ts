// What starting up and each of a game's usual calls cost through the package.
import { readFileSync } from "node:fs";
import type * as Package from "../src/index.ts";
import { FRAME_SECONDS, WORKLOAD } from "./fountain.ts";

const TURN_MILLISECONDS = 1;
const TURNS_A_ROUND = 30;
const BATCH = 10;
const PICTURE = { width: 512, height: 512 };

const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");

function print(name: string, microseconds: number) {
    console.log(name.padEnd(40), microseconds.toFixed(microseconds < 100 ? 2 : 0).padStart(8));
}

async function timeOnce<Result>(name: string, work: () => Result): Promise<Awaited<Result>> {
    const start = performance.now();
    const result = await work();
    print(name, (performance.now() - start) * 1e3);
    return result;
}

function timeTurn(call: (index: number) => unknown): number {
    const start = performance.now();
    let count = 0;
    while (performance.now() - start < TURN_MILLISECONDS) {
        for (let i = 0; i < BATCH; i++) call(count++);
    }
    return ((performance.now() - start) * 1e3) / count;
}

async function timeStart(): Promise<Package.Wick> {
    const url = new URL("../../build/web/wick.js", import.meta.url);
    const { createWick }: typeof Package = await timeOnce("import", () => import(url.href));
    const wick = await timeOnce("createWick", () => createWick());
    const effect = await timeOnce("load campfire", () => wick.loadEffect(read("../../effects/campfire.json")));
    const [world, renderer] = [wick.createWorld(), wick.createCpuRenderer()];
    await timeOnce("spawn and warm up", () => (world.spawn(effect), world.update(0)));
    await timeOnce("first picture on the CPU", () => renderer.drawInPlace(world, effect.ownCamera(), PICTURE));
    return wick;
}

export async function timeCalls(roundCount: number): Promise<void> {
    console.log("\nMicroseconds to start, and then the fewest for each call, with 10 particles.");
    const wick = await timeStart();
    const fountain = await wick.loadEffect(readFileSync(WORKLOAD, "utf8"));
    fountain.set("main.rate", 5);
    const impact = await wick.loadEffect(read("../../bench/workloads/impact.json"));
    const [world, eventful, renderer] = [wick.createWorld(), wick.createWorld(), wick.createCpuRenderer()];
    const [instance, camera] = [world.spawn(fountain), fountain.ownCamera()];
    world.advance(3);
    eventful.spawn(impact, { events: ["birth"] });
    eventful.update(FRAME_SECONDS);
    const calls: Record<string, (index: number) => unknown> = {
        update: () => world.update(FRAME_SECONDS),
        "draw list": () => renderer.buildList(world, camera),
        move: (index) => instance.move([index % 3, 0, 0]),
        "set a number": (index) => instance.set("main.drag", 0.2 + (index % 2)),
        "set a color": () => instance.set("main.color", "#ff8040"),
        "spawn and remove": () => world.spawn(impact, { position: [1, 0, 0] }).remove(),
        "read no events": () => world.events,
        "read 45 events": () => eventful.events,
    };
    for (const [name, call] of Object.entries(calls)) {
        print(name, Math.min(...Array.from({ length: roundCount * TURNS_A_ROUND }, () => timeTurn(call))));
    }
}
