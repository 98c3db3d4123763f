// Colors as effects write them: "#rrggbb" or "#rrggbbaa".
import type { Key } from "./keys.ts";

export const isColor = (value: unknown): value is string =>
    typeof value === "string" && /^#([\da-f]{6}|[\da-f]{8})$/i.test(value);

export const safeColor = (value: unknown) => (isColor(value) ? value : "#ffffff");

/** Also takes "f80" and a missing "#". */
export function parseColor(text: string): string | undefined {
    const digits = text.trim().replace(/^#/, "").toLowerCase();
    const color = `#${digits.length <= 4 ? digits.replace(/./g, "$&$&") : digits}`;
    return isColor(color) ? color : undefined;
}

/** Red, green, blue and alpha, from 0 to 255. */
export function channels(color: string): number[] {
    return [1, 3, 5, 7].map((at) => parseInt(safeColor(color).slice(at, at + 2) || "ff", 16));
}

export function fromChannels(levels: readonly number[]): string {
    const digits = levels.map((level) => Math.round(level).toString(16).padStart(2, "0"));
    return `#${digits.slice(0, digits[3] === "ff" ? 3 : 4).join("")}`;
}

/** Mixes about as light does, so that a new key leaves a gradient as it was. */
export function mixColors(from: string, to: string, share: number): string {
    const end = channels(to);
    return fromChannels(
        channels(from).map((level, channel) => {
            const gamma = channel < 3 ? 2.2 : 1;
            return (level ** gamma * (1 - share) + (end[channel] ?? 0) ** gamma * share) ** (1 / gamma);
        }),
    );
}

export function cssGradient(keys: Key<string>[], space: "srgb" | "srgb-linear"): string {
    const stops = keys.map(([time, color]) => `${safeColor(color)} ${time * 100}%`);
    return `linear-gradient(to right in ${space}, ${[stops[0], ...stops].join(", ")})`;
}
