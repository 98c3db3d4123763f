import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const jsonWithComments = StreamLanguage.define({
    startState: () => ({ inComment: false }),
    token(stream, state) {
        if (state.inComment || stream.match("/*")) {
            state.inComment = !stream.match(/^.*?\*\//);
            if (state.inComment) stream.skipToEnd();
            return "comment";
        }
        if (stream.match(/^\/\/.*/)) return "comment";
        if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) return stream.match(/^\s*:/, false) ? "propertyName" : "string";
        if (stream.match(/^(?:-?\d[\d.eE+-]*|true|false|null)/)) return "number";
        stream.next();
        return null;
    },
    languageData: { commentTokens: { line: "//" } },
});

const colors = HighlightStyle.define([
    { tag: tags.comment, color: "var(--text-faint)", fontStyle: "italic" },
    { tag: tags.propertyName, color: "var(--text)" },
    { tag: tags.string, color: "#a9c7a0" },
    { tag: tags.number, color: "#f2b380" },
]);

export const language = [jsonWithComments, syntaxHighlighting(colors)];
