import type { ComponentChildren } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { text } from "../model/document.ts";

/** Keeps the rest of the studio usable if a pane fails on the text, and tries it again when the text changes. */
export function Guard({ children }: { children: ComponentChildren }) {
    const [error, retry] = useErrorBoundary((thrown) => reportError(thrown));
    useLayoutEffect(() => {
        if (!error) return;
        const failed = text.peek();
        return text.subscribe((now) => now !== failed && retry());
    }, [error]);
    return error ? (
        <p class="pane-failure hint">This cannot be shown ({String(error)}). Undo, or edit the JSON.</p>
    ) : (
        children
    );
}
