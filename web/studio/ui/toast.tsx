import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./button.tsx";
import { Icon } from "./icon.tsx";

interface Toast {
    message: string;
    kind: "info" | "error";
}

const SHOWN_MILLISECONDS = 5000;
const MAX_TOASTS = 4;
const toasts = signal<Toast[]>([]);

function dismiss(gone: Toast): void {
    toasts.value = toasts.peek().filter((other) => other !== gone);
}

/** Shows a short message. An error stays until it is dismissed. */
export function toast(message: string, kind: Toast["kind"] = "info"): void {
    const added = { message, kind };
    toasts.value = [...toasts.peek().filter((other) => other.message !== message), added].slice(-MAX_TOASTS);
    if (kind === "info") setTimeout(() => dismiss(added), SHOWN_MILLISECONDS);
}

export function Toasts() {
    const element = useRef<HTMLDivElement>(null);
    // Showing the popover anew puts it above any dialog that has opened since.
    useLayoutEffect(() => {
        element.current?.togglePopover(false);
        element.current?.togglePopover(true);
    }, [toasts.value]);
    return (
        <div ref={element} class="toasts" popover="manual" aria-live="polite">
            {toasts.value.map((shown) => (
                <div
                    key={shown.message}
                    class={`toast ${shown.kind}`}
                    role={shown.kind === "error" ? "alert" : "status"}
                >
                    <Icon name={shown.kind === "error" ? "alert" : "check"} />
                    <span>{shown.message}</span>
                    <IconButton icon="close" label="Dismiss" onClick={() => dismiss(shown)} />
                </div>
            ))}
        </div>
    );
}
