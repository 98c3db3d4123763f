import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as doc from "../studio/model/document.ts";
import { duplicate, insert, move, remove, set } from "../studio/model/edits.ts";
import { readObject, valueAt } from "../studio/model/json.ts";

const folder = new URL("../../effects/", import.meta.url);
const effects = readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), "utf8")]);
const comments = (text) => (text.match(/\/\/[^\r\n]*|\/\*.*?\*\//g) ?? []).sort();

function seededPicker(seed) {
    return (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
}

function pathsIn(value, path = []) {
    if (typeof value !== "object") return [];
    const members = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
    return members.flatMap(([key, member]) => [[...path, key], ...pathsIn(member, [...path, key])]);
}

const styles = {
    "as written": (text) => text,
    "with CRLF and tabs": (text) => text.replaceAll("\n", "\r\n").replace(/^ +/gm, (s) => "\t".repeat(s.length / 2)),
    "with trailing commas": (text) => text.replace(/([\]}"\d])(\n *[\]}])/g, "$1,$2"),
    "with comments everywhere": (text) =>
        text.replace(/(": [\d.]+), /g, "$1 /* a, ] */ , // b, }\n").replace(/^( *)\{$/gm, "$1/* c */ { // d"),
};
const samples = [0.25, 'a "b"', true, [1, 2, 3], [[0, 1]], { min: 1, max: 2 }, { long: "x".repeat(120), list: [] }];

for (const [style, restyle] of Object.entries(styles)) {
    test(`random edits of effects ${style} give the right value, and keep comments and line ends`, () => {
        const pick = seededPicker(9);
        for (const [name, original] of effects) {
            let text = restyle(original);
            const expected = readObject(text).value;
            assert.deepEqual(expected, readObject(original).value, name);
            for (let step = 0; step < 25; step++) {
                const path = pick(pathsIn(expected));
                if (!path) break;
                const [parent, key] = [valueAt(expected, path.slice(0, -1)), path.at(-1)];
                const [before, value] = [text, structuredClone(pick(samples))];
                const isList = Array.isArray(parent);
                const edit = pick(["set", "remove", ...(isList ? ["insert", "move", "duplicate"] : ["add"])]);
                if (edit === "set") {
                    text = set(text, path, (parent[key] = value));
                } else if (edit === "add") {
                    text = set(text, [...path.slice(0, -1), `new${step}`], (parent[`new${step}`] = value));
                } else if (edit === "remove") {
                    text = remove(text, path);
                    if (isList) parent.splice(key, 1);
                    else Reflect.deleteProperty(parent, key);
                } else if (edit === "insert") {
                    const index = key + pick([0, 1]);
                    text = insert(text, [...path.slice(0, -1), index], value);
                    parent.splice(index, 0, value);
                } else if (edit === "move") {
                    const to = pick([...parent.keys()]);
                    text = move(text, path, to);
                    parent.splice(to, 0, ...parent.splice(key, 1));
                } else {
                    text = duplicate(text, path);
                    parent.splice(key, 0, structuredClone(parent[key]));
                }
                const label = `${name}, step ${step}: ${edit} ${path.join(".")}`;
                assert.deepEqual(readObject(text), { value: expected }, label);
                if (["add", "insert", "move"].includes(edit)) assert.deepEqual(comments(text), comments(before), label);
                if (before.includes("\r")) assert.doesNotMatch(text, /[^\r]\n|\r[^\n]/, label);
            }
        }
    });

    test(`an edit and its opposite restore effects ${style} to the byte`, () => {
        for (const [name, original] of effects) {
            const text = restyle(original);
            const last = readObject(text).value.layers.length - 1;
            assert.equal(move(move(text, ["layers", 0], last), ["layers", last], 0), text, name);
            assert.equal(remove(duplicate(text, ["layers", last]), ["layers", last + 1]), text, name);
            assert.equal(remove(insert(text, ["layers", 0], { type: "heat" }), ["layers", 0]), text, name);
            assert.equal(remove(set(text, ["layers", 0, "extra"], 1), ["layers", 0, "extra"]), text, name);
            assert.equal(set(text, [], readObject(text).value), text, name);
        }
    });
}

test("a layer takes its comments along", () => {
    const [a, b] = ['// About a.\n  {"n": "a"}', '// About b.\n  {"n": "b"}'];
    const text = `{"l": [\n  ${a}, // After a.\n\n  ${b}\n]}`;
    assert.equal(move(text, ["l", 0], 1), `{"l": [\n  ${b},\n\n  ${a} // After a.\n]}`);
    assert.equal(duplicate(text, ["l", 1]), `{"l": [\n  ${a}, // After a.\n\n  ${b},\n\n  ${b}\n]}`);
    assert.equal(remove(text, ["l", 0]), `{"l": [\n  ${b}\n]}`);
});

test("a new value changes only its own text", () => {
    assert.equal(set('{"a": {"b": 1.0}}', ["a", "c", "d"], 2), '{"a": {"b": 1.0, "c": {"d": 2}}}');
    assert.equal(set('{\n  "a": 1 // One.\n}', ["b"], 2), '{\n  "a": 1, // One.\n  "b": 2\n}');
    assert.equal(set('{"a": [1.0, /* x */ 2.0,]}', ["a"], [1, 5, 2]), '{"a": [1.0, 5, /* x */ 2.0,]}');
    assert.equal(set('{"shape": "ring"}', ["shape", "radius"], 2), '{"shape": {"type": "ring", "radius": 2}}');
    assert.equal(remove('{\n  "a": 1, "b": 2 // Both.\n}', ["b"]), '{\n  "a": 1 // Both.\n}');
    assert.throws(() => set('{"a": 1}', ["a"], NaN), /cannot hold NaN/);
});

test("typing and controls share one history, in which a drag is one step", () => {
    doc.load({ name: "test", text: '{"a": 0}', files: new Map() });
    doc.beginGesture();
    for (const value of [1, 2, 3]) doc.set(["a"], value);
    doc.endGesture();
    doc.setText('{"a": 3} // Typed.');
    doc.transaction(() => [doc.set(["b"], 1), doc.remove(["a"])]);
    for (const text of ['{"a": 3} // Typed.', '{"a": 3}', '{"a": 0}']) {
        doc.undo();
        assert.equal(doc.text.value, text);
    }
    assert.equal(doc.canUndo.value, false);
    doc.redo();
    assert.equal(doc.text.value, '{"a": 3}');
    doc.set(["a"], 4);
    assert.equal(doc.canRedo.value, false);
});

test("controls cannot damage text that does not parse", () => {
    doc.load({ name: "test", text: '{"a": [1]}', files: new Map() });
    assert.deepEqual(doc.get(["a"]), [1]);
    const broken = '{"a": [1]\n "b": 2}';
    doc.setText(broken);
    const results = [doc.set(["a"], 2), doc.remove(["a"]), doc.insert(["a", 0], 2), doc.duplicate(["a", 0])];
    assert.deepEqual(results, [false, false, false, false]);
    assert.equal(doc.text.value, broken);
    assert.deepEqual(doc.get(["a"]), [1]);
    assert.equal(doc.syntaxProblem.value.line, 2);
});

test("text that would hang the controls never reaches them", () => {
    const cause = (text) => readObject(text).problem.message;
    assert.match(cause("[".repeat(1e5)), /nested too deeply/);
    assert.match(cause(`{"a": ${"[".repeat(99)}${"]".repeat(99)}}`), /nested too deeply/);
    assert.match(cause(JSON.stringify({ layers: Array(1000).fill("heat") })), /layers has 1000 entries/);
});
