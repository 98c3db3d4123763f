// JavaScript's values, in the forms that the bindings take.
import { WickError } from "./error.ts";
import type { Seed, Setting } from "./types.ts";

/** As JSON, which would turn a number that is not finite into null, and so into the default. */
export function packSetting(setting: Setting): string {
    if (typeof setting === "string") return JSON.stringify(setting);
    return JSON.stringify(setting ?? null, (_key, value: unknown) => {
        if (typeof value === "number" && !Number.isFinite(value)) throw new WickError(`${value} is no finite number`);
        return value;
    });
}

export function packSeed(seed: Seed): bigint {
    if ((typeof seed !== "bigint" && !Number.isInteger(seed)) || seed < 0 || seed >= 2n ** 64n - 1n) {
        throw new WickError(`a seed is a whole number from 0 to 2^64 - 2, not ${seed}`);
    }
    return BigInt(seed);
}

/** The place of `choice` among `choices`, which are in the order of a C enumeration. */
export function packChoice<Choice extends string>(choice: Choice, choices: readonly Choice[], what: string): number {
    const index = choices.indexOf(choice);
    if (index < 0) throw new WickError(`${what} must be one of ${choices.join(", ")}; not "${choice}"`);
    return index;
}
