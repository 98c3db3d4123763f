// The keys of curves and gradients, which stay in order of time.
import type { Json } from "../model/json.ts";
import { clamp, itemsOf } from "./schema.ts";

export type Key<T> = [time: number, value: T];

export const MAX_KEYS = 64;

/** The well-formed keys among what is written. */
export function readKeys<T extends Json>(value: Json | undefined, type: "number" | "string"): Key<T>[] {
    return itemsOf(value)
        .slice(0, MAX_KEYS)
        .filter((key) => Array.isArray(key) && typeof key[0] === "number" && typeof key[1] === type) as Key<T>[];
}

/** A key stops at its neighbors. */
export function moveKey<T>(keys: Key<T>[], index: number, time: number, value: T): Key<T>[] {
    const rounded = time === keys[index]?.[0] ? time : Math.round(time * 100) / 100;
    return keys.with(index, [clamp(rounded, keys[index - 1]?.[0] ?? 0, keys[index + 1]?.[0] ?? 1), value]);
}

export function addKey<T>(keys: Key<T>[], time: number, value: T): { keys: Key<T>[]; index: number } {
    const at = clamp(Math.round(time * 100) / 100, 0, 1);
    const index = keys.findLastIndex(([other]) => other <= at) + 1;
    return { keys: keys.toSpliced(index, 0, [at, value]), index };
}

/** The middle of the longest span that has no key. */
export function widestGap(keys: Key<unknown>[]): number {
    const times = [0, ...keys.map(([time]) => time), 1];
    const spans = times.slice(1).map((end, index) => ({ end, length: end - (times[index] ?? 0) }));
    const widest = spans.reduce((best, span) => (span.length > best.length ? span : best));
    return widest.end - widest.length / 2;
}

export function sample<T>(keys: Key<T>[], time: number, mix: (from: T, to: T, share: number) => T): T | undefined {
    const from = keys.findLast(([other]) => other <= time);
    const to = keys.find(([other]) => other > time);
    return from && to ? mix(from[1], to[1], (time - from[0]) / (to[0] - from[0])) : (from ?? to)?.[1];
}
