import "./editor.css";
import type { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { describe } from "../stage/notices.tsx";
import { Icon } from "../ui/icon.tsx";
import { createView, goToProblem, problem } from "./view.ts";

export function JsonEditor() {
    const parent = useRef<HTMLDivElement>(null);
    const editor = useRef<EditorView | null>(null);
    useLayoutEffect(() => {
        if (!parent.current) return;
        const { view, destroy } = createView(parent.current);
        editor.current = view;
        return destroy;
    }, []);
    const shown = problem.value;
    return (
        <>
            <div ref={parent} class="json-editor" />
            {shown && (
                <button
                    type="button"
                    class={`json-problem ${shown.severity}`}
                    title="Go to the place"
                    onClick={() => editor.current && goToProblem(editor.current)}
                >
                    <Icon name="alert" />
                    {describe(shown)}
                </button>
            )}
        </>
    );
}
