// How lines look: wrapped under their own indent, and marked where they belong to the selected item.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

export interface Range {
    from: number;
    to: number;
}

const MAX_INDENT = 20;

export const highlight = StateEffect.define<Range | null>();

const highlighted = StateField.define<Range | null>({
    create: () => null,
    update(range, { effects }) {
        for (const effect of effects) if (effect.is(highlight)) range = effect.value;
        return range;
    },
});

function decorate({ state, viewport }: EditorView) {
    const range = state.field(highlighted);
    const marks = [];
    for (let position = viewport.from; position <= viewport.to;) {
        const { from, to, text } = state.doc.lineAt(position);
        const style = `--hang: ${Math.min(text.length - text.trimStart().length + 2, MAX_INDENT)}ch`;
        const selected = range && from <= range.to && to >= range.from;
        marks.push(Decoration.line({ attributes: { style }, class: selected ? "cm-selected-item" : "" }).range(from));
        position = to + 1;
    }
    return Decoration.set(marks);
}

export const lineStyles = [highlighted, EditorView.lineWrapping, EditorView.decorations.of(decorate)];
