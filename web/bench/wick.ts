// The built player, through the package's API.
import { readFileSync } from "node:fs";
import { MEAN_LIFE, WORKLOAD, type CreateFountains } from "./fountain.ts";
import type * as Package from "../src/index.ts";

const { createWick }: typeof Package = await import(new URL("../../build/web/wick.js", import.meta.url).href);

export const create: CreateFountains = async ({ instances, particles }) => {
    const wick = await createWick();
    const effect = await wick.loadEffect(readFileSync(WORKLOAD, "utf8"));
    effect.set("main.rate", particles / MEAN_LIFE);
    const world = wick.createWorld();
    for (let i = 0; i < instances; i++) world.spawn(effect);
    const camera = { ...(effect.ownCamera() as Package.AimedCamera), aspect: 16 / 9 };
    const renderer = wick.createCpuRenderer();
    return {
        frame(seconds) {
            world.update(seconds);
            renderer.buildList(world, camera);
        },
        liveCount: () => world.particleCount,
    };
};
