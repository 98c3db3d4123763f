// A CodeMirror view that is in step with the document. It keeps no history of its own.
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { computed, effect } from "@preact/signals";
import { selection } from "../inspector/selection.ts";
import * as doc from "../model/document.ts";
import { descend, lineEnding } from "../model/json.ts";
import { error, warning, type Problem } from "../stage/client.ts";
import { language } from "./language.ts";
import { highlight, lineStyles, type Range } from "./lines.ts";

const fromDocument = Annotation.define<true>();

/** CodeMirror counts every line ending as one character. */
const withLineFeeds = (text: string) => text.replace(/\r\n?/g, "\n");
const positionOf = (offset: number) => withLineFeeds(doc.text.peek().slice(0, offset)).length;

/** What is most wrong with the text. */
export const problem = computed<(Problem & { severity: "error" | "warning" }) | undefined>(() => {
    const mistake = doc.syntaxProblem.value ?? error.value;
    if (mistake) return { ...mistake, severity: "error" };
    return warning.value && { ...warning.value, severity: "warning" };
});

/** The range of the problem: the token that does not parse, or the key that is named, or else the line. */
function locate(text: Text): Range | undefined {
    const syntax = doc.syntaxProblem.peek();
    if (syntax) return { from: positionOf(syntax.offset), to: positionOf(syntax.offset + syntax.length) };
    const { line: number, path = "" } = problem.peek() ?? {};
    if (!number || number > text.lines) return undefined;
    const line = text.line(number);
    const key = `"${path.split(".").at(-1)}"`;
    const column = line.text.indexOf(key);
    if (column >= 0) return { from: line.from + column, to: line.from + column + key.length };
    return { from: line.to - line.text.trimStart().length, to: line.to };
}

export function goToProblem(view: EditorView): void {
    const range = locate(view.state.doc);
    if (!range) return;
    view.dispatch({
        selection: { anchor: range.from },
        effects: EditorView.scrollIntoView(range.from, { y: "center" }),
    });
    view.focus();
}

/** Replaces only what differs, so that the cursor and the scroll position stay. */
function showText(view: EditorView, text: string): void {
    const [old, next] = [view.state.doc.toString(), withLineFeeds(text)];
    if (old === next) return;
    const shorter = Math.min(old.length, next.length);
    let [from, kept] = [0, 0];
    while (from < shorter && old[from] === next[from]) from++;
    while (kept < shorter - from && old.at(-1 - kept) === next.at(-1 - kept)) kept++;
    view.dispatch({
        changes: { from, to: old.length - kept, insert: next.slice(from, next.length - kept) },
        annotations: fromDocument.of(true),
        // With the focus here, this is an undo or a redo.
        ...(view.hasFocus && { selection: { anchor: next.length - kept }, scrollIntoView: true }),
    });
}

function selectedRange(): Range | undefined {
    if (selection.peek().length === 0 || !doc.editable.peek()) return undefined;
    const { node, rest } = descend(withLineFeeds(doc.text.peek()), selection.peek());
    return rest.length === 0 ? { from: node.offset, to: node.offset + node.length } : undefined;
}

export function createView(parent: HTMLElement): { view: EditorView; destroy: () => void } {
    const view = new EditorView({
        parent,
        doc: withLineFeeds(doc.text.peek()),
        extensions: [
            language,
            lineNumbers(),
            bracketMatching(),
            search({ top: true }),
            keymap.of([...defaultKeymap, ...searchKeymap]),
            EditorState.tabSize.of(2),
            EditorView.darkTheme.of(true),
            EditorView.contentAttributes.of({ "aria-label": "The effect's JSON" }),
            lineStyles,
            EditorView.updateListener.of(({ docChanged, transactions, state }) => {
                if (!docChanged || transactions.some((transaction) => transaction.annotation(fromDocument))) return;
                const typed = transactions.every((t) => t.isUserEvent("input.type") || t.isUserEvent("delete"));
                doc.setText(
                    state.doc.sliceString(0, undefined, lineEnding(doc.text.peek())),
                    typed ? "typing" : undefined,
                );
            }),
        ],
    });
    const stops = [
        effect(() => {
            showText(view, doc.text.value);
            const [shown, range] = [problem.value, locate(view.state.doc)];
            const marks = shown && range ? [{ ...range, severity: shown.severity, message: shown.message }] : [];
            view.dispatch(setDiagnostics(view.state, marks), { effects: highlight.of(selectedRange() ?? null) });
        }),
        effect(() => {
            void [selection.value, doc.documentId.value];
            showText(view, doc.text.peek());
            const range = selectedRange();
            const reveal = EditorView.scrollIntoView(range?.from ?? 0, { y: "start", yMargin: 40 });
            // Typing can change the selection, and must not move the text.
            view.dispatch({ effects: [highlight.of(range ?? null), ...(view.hasFocus ? [] : [reveal])] });
        }),
    ];
    if (problem.peek()?.severity === "error") goToProblem(view);
    return {
        view,
        destroy() {
            for (const stop of stops) stop();
            view.destroy();
        },
    };
}
