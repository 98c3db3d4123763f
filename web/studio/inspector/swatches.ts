// Pictures of the stock palettes and textures. The library draws them, from tiny effects, so they are the real ones.
import { signal } from "@preact/signals";
import type { Camera, Wick } from "../../src/tools.ts";
import type { JsonObject } from "../model/json.ts";
import { fromChannels } from "./colors.ts";
import type { Key } from "./keys.ts";
import { propertyAt } from "./schema.ts";
import { table } from "./table.ts";

const palettes = signal(new Map<string, Key<string>[]>());
const textures = signal(new Map<string, string>());

export const paletteKeys = (name: string): Key<string>[] => palettes.value.get(name) ?? [[0, "#ffffff"]];

/** A data URL. */
export const texturePicture = (name: string) => textures.value.get(name);

function stock(key: string): string[] {
    return propertyAt(table(), { layers: ["particles"] }, ["layers", 0, key])?.choices ?? [];
}

async function draw(wick: Wick, layer: JsonObject, width: number, height: number, camera?: Camera) {
    const effect = await wick.loadEffect(JSON.stringify({ post: { bloom: 0, tonemap: "none" }, layers: [layer] }));
    const [world, renderer] = [wick.createWorld(), wick.createCpuRenderer()];
    world.spawn(effect);
    world.advance(0.2);
    const pixels = renderer.draw(world, camera, { width, height });
    [renderer, world, effect].forEach((resource) => resource.destroy());
    return pixels;
}

/** A column of heat that cools evenly as it rises shows the palette from hot to cold. */
export async function drawPalettes(wick: Wick): Promise<void> {
    const [width, height] = [4, 64];
    const sources = [{ edge: "bottom", chance: 1 }];
    const column = { type: "heat", width, height, wrap: true, rise: 1, step_rate: 1000, cooling: 3, sources };
    for (const palette of stock("palette")) {
        const pixels = await draw(wick, { ...column, palette }, width, height);
        const keys = [0, 0.25, 0.5, 0.75, 1].map((time): Key<string> => {
            const at = Math.round(time * (height - 1)) * width * 4;
            return [time, fromChannels([...pixels.subarray(at, at + 4)])];
        });
        palettes.value = new Map(palettes.peek()).set(palette, keys);
    }
}

/** Some take a while to generate, so the page gets a turn after each. */
export async function drawTextures(wick: Wick): Promise<void> {
    const side = 64;
    const sprite = { type: "particles", bursts: [{ count: 1 }], speed: 0, size: 1, blend: "alpha" };
    const camera: Camera = { position: [0, 0, 5], target: [0, 0, 0], height: 1 };
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    for (const texture of stock("texture")) {
        await new Promise((resume) => setTimeout(resume));
        const pixels = await draw(wick, { ...sprite, texture }, side, side, camera);
        canvas.getContext("2d", { willReadFrequently: true })?.putImageData(new ImageData(pixels, side), 0, 0);
        textures.value = new Map(textures.peek()).set(texture, canvas.toDataURL());
    }
}
