import { beginGesture, endGesture } from "../model/document.ts";
import { follow } from "../ui/input.ts";

const SLACK_PIXELS = 3;

interface DragHandlers {
    start?(): void;
    move(event: PointerEvent): void;
    /** `moved` is false after a click. */
    end?(moved: boolean, canceled: boolean): void;
}

/** Follows the pointer from a press until its release. All that changes meanwhile is one undo step. */
export function drag(press: PointerEvent, { start, move, end }: DragHandlers): void {
    let moved = false;
    const onMove = (event: PointerEvent) => {
        moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLACK_PIXELS;
        if (moved) move(event);
    };
    const onEnd = (event: PointerEvent) => {
        end?.(moved, event.type === "pointercancel");
        endGesture();
    };
    follow(press, onMove, onEnd);
    beginGesture();
    start?.();
}
