import type { Spot } from "./sight.ts";

/** Follows the pointer of a `pointerdown` until it lets go. `move` gets how far it is from where it went down. */
export function drag(down: PointerEvent, move: (offset: Spot, event: PointerEvent) => void, end?: () => void): void {
    const following = new AbortController();
    const listen = (type: "pointermove" | "pointerup" | "pointercancel", run: (event: PointerEvent) => void) =>
        addEventListener(type, (event) => event.pointerId === down.pointerId && run(event), following);
    const finish = () => {
        following.abort();
        end?.();
    };
    (down.currentTarget as Element).setPointerCapture(down.pointerId);
    listen("pointermove", (event) => move([event.clientX - down.clientX, event.clientY - down.clientY], event));
    listen("pointerup", finish);
    listen("pointercancel", finish);
}

const ARROWS: Record<string, Spot> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The way that an arrow key points, in the picture. */
export function arrowOf(event: KeyboardEvent): Spot | undefined {
    return event.ctrlKey || event.metaKey || event.altKey ? undefined : ARROWS[event.key];
}
