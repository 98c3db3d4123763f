// Keeps an effect that is too heavy from holding the stage, now or after a reload.
import { signal } from "@preact/signals";

const SLOW_MILLISECONDS = 1500;
export const LIMIT_SECONDS = 8;
const SUSPECT_KEY = "wick-heavy-effect";

/** The worker is taking long over one frame. */
export const slow = signal(false);

let timers: ReturnType<typeof setTimeout>[] = [];

/** Storage may be full or forbidden. The time limit holds without it. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
    try {
        return use(localStorage);
    } catch {
        return undefined;
    }
}

/** Whether the page was last left, or crashed, while this text had not given its frame. */
export const isSuspect = (text: string) => withStorage((storage) => storage.getItem(SUSPECT_KEY)) === text;

export const suspect = (text: string) => withStorage((storage) => storage.setItem(SUSPECT_KEY, text));

export const acquit = () => withStorage((storage) => storage.removeItem(SUSPECT_KEY));

/** Times one frame of `text`. Without `onLimit`, it may take as long as it needs. */
export function watch(text: string, onLimit?: () => void): void {
    const onSlow = () => {
        suspect(text);
        slow.value = true;
    };
    timers = [setTimeout(onSlow, SLOW_MILLISECONDS), ...(onLimit ? [setTimeout(onLimit, LIMIT_SECONDS * 1000)] : [])];
}

export function unwatch(): void {
    timers.splice(0).forEach(clearTimeout);
    slow.value = false;
}
