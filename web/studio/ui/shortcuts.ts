import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface Shortcut {
    /** Such as "Space", "F", "ArrowLeft" or "Mod+Shift+Z". Mod is Ctrl, or Command on a Mac. */
    keys: string;
    label: string;
}

/** Those in force, for the help. */
export const shortcuts = signal<Shortcut[]>([]);

export function describeKeys(keys: string): string {
    return keys.replace("Mod", navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl").replace("Arrow", "");
}

function matches(event: KeyboardEvent, keys: string): boolean {
    const parts = keys.split("+");
    const key = parts.at(-1) ?? "";
    // Whether a sign such as "?" takes Shift depends on the keyboard.
    const isSign = /^\W$/.test(key);
    return (
        (event.key === " " ? "space" : event.key?.toLowerCase()) === key.toLowerCase() &&
        (event.ctrlKey || event.metaKey) === parts.includes("Mod") &&
        event.altKey === parts.includes("Alt") &&
        (isSign || event.shiftKey === parts.includes("Shift"))
    );
}

/** What has the focus only because it was clicked. Space should play, and not press Undo or Delete again. */
let clicked: Element | null = null;
addEventListener("pointerup", () => (clicked = document.activeElement), { capture: true });
addEventListener("focusout", () => (clicked = null), { capture: true });

/** Whether the focused control, or a dialog, has its own use for the key. */
function isTaken(event: KeyboardEvent, keys: string): boolean {
    const within = (selector: string) => event.target instanceof Element && event.target.closest(selector) !== null;
    if (event.defaultPrevented || within("dialog")) return true;
    if (keys.startsWith("Mod+")) return false;
    if (within("input[type=range]")) return /Arrow|Home|End|Page/.test(keys);
    if (within("input, textarea, select, [contenteditable]")) return true;
    return keys === "Space" && within("button, summary") && event.target !== clicked;
}

/** Binds a key for the whole page while the component is shown, and lists it in the help. */
export function useShortcut(keys: string, label: string, run: () => void): void {
    const latest = useRef(run);
    latest.current = run;
    useLayoutEffect(() => {
        const shortcut = { keys, label };
        const listener = (event: KeyboardEvent) => {
            if (!matches(event, keys) || isTaken(event, keys)) return;
            event.preventDefault();
            latest.current();
        };
        addEventListener("keydown", listener);
        shortcuts.value = [...shortcuts.peek(), shortcut];
        return () => {
            removeEventListener("keydown", listener);
            shortcuts.value = shortcuts.peek().filter((other) => other !== shortcut);
        };
    }, [keys, label]);
}
