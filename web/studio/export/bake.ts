// Bakes an effect to the files that the settings ask for.
import { encode } from "fast-png";
import { zipSync } from "fflate";
import { Baker, Flipbook, type BakedImage, type Effect } from "../../src/tools.ts";
import type { Result } from "./messages.ts";
import { bakerOptions, fileNames, type Settings } from "./settings.ts";

type OnFrame = (frame: BakedImage) => void | Promise<void>;

const SEAMS = { none: "", exact: ", as an exact loop", faded: ", as a cross-faded loop" };

// A canvas would not do: it premultiplies, which destroys the color under low alpha.
function encodePng({ width, height, data }: BakedImage, { alpha }: Settings): Uint8Array {
    if (alpha !== "black") return encode({ width, height, data });
    const rgb = new Uint8Array(width * height * 3);
    for (let i = 0; i < rgb.length; i++) rgb[i] = data[i + Math.floor(i / 3)] ?? 0;
    return encode({ width, height, data: rgb, channels: 3 });
}

async function bakeNumbered(baker: Baker, name: string, settings: Settings, onFrame: OnFrame) {
    const { zip, pattern } = fileNames(name, settings);
    const images: Record<string, Uint8Array> = {};
    for (let index = 0; index < baker.frameCount; index++) {
        const frame = baker.draw(index);
        images[pattern.replace("%04d", String(index).padStart(4, "0"))] = encodePng(frame, settings);
        await onFrame(frame);
    }
    // PNGs are deflated already.
    return { files: [{ name: zip, bytes: zipSync(images, { level: 0 }) }], place: "", warning: undefined };
}

async function bakeSheet(baker: Baker, name: string, settings: Settings, onFrame: OnFrame) {
    const { image, atlas } = fileNames(name, settings);
    const book = new Flipbook(baker, settings.layout === "grid" ? settings : {});
    try {
        for (let index = 0; index < baker.frameCount; index++) {
            const frame = baker.draw(index);
            book.add(index, frame);
            await onFrame(frame);
        }
        const sheet = book.finish();
        const remedy = baker.fitted ? "“Fade the edges”" : "“Fit the whole effect”, or “Fade the edges”";
        return {
            files: [
                { name: image, bytes: encodePng(sheet, settings) },
                { name: atlas, bytes: new TextEncoder().encode(book.describe({ image, format: settings.atlas })) },
            ],
            place: ` in a ${sheet.width} × ${sheet.height} sheet`,
            warning: sheet.isCut ? `The frame's edge cuts the effect off. Try ${remedy}.` : undefined,
        };
    } finally {
        book.destroy();
    }
}

/** It leaves `effect` in the state that the settings name. */
export async function bakeFiles(effect: Effect, name: string, settings: Settings, onFrame: OnFrame): Promise<Result> {
    if (settings.state) effect.applyState(settings.state);
    const baker = new Baker(effect, bakerOptions(settings));
    try {
        const bake = settings.layout === "numbered" ? bakeNumbered : bakeSheet;
        const { files, place, warning } = await bake(baker, name, settings, onFrame);
        const warnings = [effect.warning, warning].filter((text) => text !== undefined);
        const { frameCount, fps, seam } = baker;
        const frames = `${frameCount} frame${frameCount === 1 ? "" : "s"}`;
        return { files, fps, warnings, summary: `${frames}${place}, at ${+fps.toPrecision(4)} a second${SEAMS[seam]}` };
    } finally {
        baker.destroy();
    }
}
