type Listener = (event: PointerEvent) => void;

/** Follows the pointer of a `pointerdown` until it lets go, or is canceled. */
export function follow(press: PointerEvent, move: Listener, end?: Listener): void {
    const following = new AbortController();
    const listen = (type: "pointermove" | "pointerup" | "pointercancel", run: Listener) =>
        addEventListener(type, (event) => event.pointerId === press.pointerId && run(event), following);
    const finish = (event: PointerEvent) => {
        following.abort();
        end?.(event);
    };
    listen("pointermove", move);
    listen("pointerup", finish);
    listen("pointercancel", finish);
}

const ARROWS: Record<string, [right: number, down: number]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
};

/** The way that an arrow key points. */
export function arrowOf(event: KeyboardEvent) {
    return event.ctrlKey || event.metaKey || event.altKey ? undefined : ARROWS[event.key];
}
