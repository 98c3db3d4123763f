// Keeps an effect that is too heavy from holding the stage, now or after a reload.
import { signal } from "@preact/signals";
import { attempt } from "../model/storage.ts";

const SLOW_MILLISECONDS = 1500;
const LIMIT_MILLISECONDS = 15000;
const SUSPECT_KEY = "wick-heavy-effect";

/** The worker is taking long over one frame. */
export const slow = signal(false);

let timers: ReturnType<typeof setTimeout>[] = [];
let began = 0;
let spent = 0;

/** Whether the page was last left, or crashed, while this text had not given its frame. */
export const isSuspect = (text: string) => attempt(() => localStorage.getItem(SUSPECT_KEY)) === text;

export const suspect = (text: string) => attempt(() => localStorage.setItem(SUSPECT_KEY, text));

export const acquit = () => attempt(() => localStorage.removeItem(SUSPECT_KEY));

/** Times one frame of `text`. Without `onLimit`, it may take as long as it needs. */
export function watch(text: string, onLimit?: () => void): void {
    const onSlow = () => {
        suspect(text);
        slow.value = true;
    };
    began = Date.now();
    timers = [setTimeout(onSlow, SLOW_MILLISECONDS)];
    if (onLimit) timers.push(setTimeout(onLimit, Math.max(LIMIT_MILLISECONDS - spent, SLOW_MILLISECONDS)));
}

/** If the effect `goesOn` by itself, slow frames in a row share one limit. */
export function unwatch(goesOn = false): void {
    spent = goesOn && slow.peek() ? spent + Date.now() - began : 0;
    timers.splice(0).forEach(clearTimeout);
    slow.value = false;
}
