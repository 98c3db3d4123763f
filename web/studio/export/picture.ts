// Turns a baked frame into what the preview's canvas can blend.
import type { BakedImage } from "../../src/tools.ts";
import type { Picture } from "./messages.ts";
import type { Settings } from "./settings.ts";

const LONGEST_SIDE = 512;

function bitmapOf({ width, height, data }: BakedImage, change?: (pixels: Uint8ClampedArray) => void) {
    const image = new ImageData(new Uint8ClampedArray(data), width, height);
    change?.(image.data);
    const scale = Math.min(LONGEST_SIDE / Math.max(width, height), 1);
    const [resizeWidth, resizeHeight] = [width, height].map((side) => Math.ceil(side * scale));
    return createImageBitmap(image, { resizeWidth, resizeHeight, resizeQuality: "medium" });
}

function keepCoverage(pixels: Uint8ClampedArray): void {
    for (let i = 0; i < pixels.length; i += 4) pixels[i] = pixels[i + 1] = pixels[i + 2] = 0;
}

function keepLight(pixels: Uint8ClampedArray): void {
    for (let i = 3; i < pixels.length; i += 4) pixels[i] = 255;
}

export async function pictureOf(frame: BakedImage, alpha: Settings["alpha"]): Promise<Picture> {
    if (alpha === "straight") return { cover: await bitmapOf(frame) };
    const light = await bitmapOf(frame, keepLight);
    return alpha === "black" ? { light } : { light, cover: await bitmapOf(frame, keepCoverage) };
}
