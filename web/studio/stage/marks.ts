// What the timeline shows of an effect.
import { typical, type Layer, type Outline } from "./outline.ts";

// More could not be told apart.
const MOST_TRACKS = 24;
const MOST_BURSTS = 128; // In a track.

export interface Track {
    name: string;
    /** Its position in `layers`. */
    layer: number;
    /** When it emits steadily. */
    span?: { start: number; end: number };
    bursts: number[];
}

function burstsOf(layer: Layer, start: number, end: number): number[] {
    const times = (layer.bursts ?? []).slice(0, MOST_BURSTS).flatMap(({ time, every, times }) => {
        const first = start + time;
        const skipped = every ? Math.max(Math.ceil(-first / every), 0) : 0;
        const count = every ? Math.min((times ?? Infinity) - skipped, MOST_BURSTS) : 1;
        return Array.from({ length: count }, (_, index) => first + (skipped + index) * (every ?? 0));
    });
    return times.filter((time) => time >= 0 && time <= end).slice(0, MOST_BURSTS);
}

/** Times count from the end of the warm-up, up to `length`. A layer that is `on` another has none of its own. */
export function tracksOf({ layers, warmup }: Outline, length: number): Track[] {
    return layers.slice(0, MOST_TRACKS).flatMap((layer, index) => {
        const start = layer.start - warmup;
        const end = Math.min(start + (layer.duration ?? Infinity), length);
        const flows = (layer.rate === undefined || typical(layer.rate) > 0) && end > Math.max(start, 0);
        const span = flows ? { start: Math.max(start, 0), end } : undefined;
        return layer.on ? [] : [{ name: layer.name, layer: index, span, bursts: burstsOf(layer, start, end) }];
    });
}

/** Round times from 0 to `length`, no more than `most` and one of them. */
export function rulerTimes(length: number, most: number): number[] {
    const power = 10 ** Math.floor(Math.log10(length / most));
    const gap = power * ([1, 2, 5].find((factor) => factor * power * most >= length) ?? 10);
    return Array.from({ length: Math.floor(length / gap + 1e-9) + 1 }, (_, index) => +(index * gap).toPrecision(6));
}
