import { WickError } from "../error.ts";
import type { Look } from "./painter.ts";

// What each attribute that can be wrong must match, and that in words.
const RULES = {
    seed: [/^\d{1,19}$/, "a whole number of up to 19 digits"],
    transition: [/^\d*\.?\d+$/, "a number of seconds"],
    background: [/^(#[\da-fA-F]{6}|transparent)$/, '"#rrggbb" or "transparent"'],
    scene: [/^(show|hide)$/, '"show" or "hide"'],
    renderer: [/^(auto|webgl|cpu)$/, '"auto", "webgl" or "cpu"'],
} as const;

type Ruled = keyof typeof RULES;

export const ATTRIBUTES = ["src", "state", "alt", "paused", "once", ...Object.keys(RULES)];

export interface Settings extends Look {
    seed: bigint;
    transition: number;
}

/** What is wrong with an attribute's value, if anything. An empty one is as if absent. */
export function findMistake(name: string, value: string | null): WickError | undefined {
    if (!value || !Object.hasOwn(RULES, name)) return undefined;
    const [pattern, expected] = RULES[name as Ruled];
    return pattern.test(value) ? undefined : new WickError(`${name}: expected ${expected}, not "${value}"`);
}

/** A wrong value gives way to the default. */
export function readSettings(element: Element): Settings {
    const read = (name: Ruled, fallback: string) => {
        const value = element.getAttribute(name);
        return value && !findMistake(name, value) ? value : fallback;
    };
    const background = read("background", "#000000");
    return {
        seed: BigInt(read("seed", "0")),
        transition: Number(read("transition", "0.5")),
        background,
        hideScenes: read("scene", background === "transparent" ? "hide" : "show") === "hide",
        renderer: read("renderer", "auto") as Look["renderer"],
    };
}
