// Looks at pictures of the form `{width, height, channels, data}`.
import { screenshot } from "./browser.js";

/** The pixel at these shares of the width and the height. */
export function pixelAt({ width, height, channels, data }, across, down) {
    const start = (Math.floor(down * height) * width + Math.floor(across * width)) * channels;
    return [...data.slice(start, start + channels)];
}

export const isFlame = ([red, green, blue]) => red > 230 && green > 120 && blue < red - 40;
export const isGasFlame = ([red, , blue]) => blue > 180 && red < blue - 60;

export function countPixels({ channels, data }, matches) {
    let count = 0;
    for (let at = 0; at < data.length; at += channels) if (matches(data.subarray(at, at + 3))) count++;
    return count;
}

/** Takes screenshots of a page or a locator until one is `ready`, and gives that. */
export async function waitForPicture(target, ready) {
    for (const deadline = Date.now() + 60_000; Date.now() < deadline;) {
        const picture = await screenshot(target);
        if (ready(picture)) return picture;
    }
    throw new Error(`no picture came for which ${ready}`);
}
