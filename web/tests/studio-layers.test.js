import assert from "node:assert/strict";
import { test } from "node:test";
import { createWick } from "../src/tools.ts";
import { addItem, duplicateItem, moveItem, removeItem, renameItem } from "../studio/inspector/actions.ts";
import { itemsOf, layerNames, propertyAt } from "../studio/inspector/schema.ts";
import { selection, solo } from "../studio/inspector/selection.ts";
import { slotAt } from "../studio/inspector/slot.ts";
import { starters } from "../studio/inspector/starters.ts";
import { readTable, table } from "../studio/inspector/table.ts";
import { addNew, retype, write } from "../studio/inspector/writes.ts";
import * as doc from "../studio/model/document.ts";
import { loaded } from "../studio/stage/client.ts";
import { readText } from "./support/command.js";

const wick = await createWick();
readTable(wick);

const campfire = readText("effects/campfire.json");

// Every kind of reference and short form, with names that could be misread. Each `gust` is a mark to follow.
const tangle = `{
  "lights": [{"on": "a"}, {"name": "lamp", "on": "particles"}],
  "fields": ["gravity", {"type": "wind", "name": "draft", "gust": 1}, "flow"],
  "layers": [
    {"type": "particles", "name": "a", "rate": 2, "lit": 1, "fields": [{"type": "wind", "gust": 2}, {"type": "vortex", "on": "a.b"}]},
    {"type": "particles", "name": "a.b", "on": "a", "when": "death", "bursts": [{"count": 2}]},
    {"type": "particles", "rate": 2, "fields": ["gravity", {"type": "wind", "gust": 3}, {"type": "flow", "layer": "gas"}]},
    "particles",
    {"type": "heat", "name": "post", "width": 8, "height": 8, "sources": [{"on": "a"}, {"edge": "top"}]},
    {"type": "fluid", "name": "gas", "resolution": [16, 16], "sources": [{"on": "particles2"}]}
  ],
  "states": {
    "s": {
      "fields.draft.gust": 101, "a.fields.0.gust": 102, "layers.2.fields.1.gust": 103, "a.b.life.max": 2,
      "particles2.size": 2, "post.bloom": 1, "post.wind": 1, "post.sources.1.heat": 9, "lights.lamp.radius": 2,
      "a.fields.1.on": "particles", "a.lit": 2, "a.b.fields": [{"type": "vortex", "on": "a"}]
    }
  },
  "timeline": [{"time": 1, "state": "s"}, {"time": 2}]
}`;

function open(text) {
    doc.load({ name: "test", text, files: new Map() });
    selection.value = [];
    solo.value = null;
}

/** What C makes of the text, in a state if one is named. */
async function readBack(state) {
    const effect = await wick.loadEffect(doc.text.value);
    if (state) effect.applyState(state);
    const read = effect.get();
    effect.destroy();
    return read;
}

const gusts = (effect) =>
    [effect, ...effect.layers].flatMap(({ fields = [] }) => fields.flatMap(({ gust }) => (gust ? [gust] : [])));

test("any run of edits to the lists leaves a valid effect, whose states change the same things", async () => {
    let seed = 1;
    const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
    const pick = (list) => list[below(list.length)];
    for (let run = 0; run < 25; run++) {
        open(tangle);
        const steps = [];
        for (let step = 0; step < 6; step++) {
            const within = layerNames(doc.value.value).flatMap((_, at) =>
                ["fields", "sources"].map((key) => ["layers", at, key]),
            );
            const lists = [["fields"], ["lights"], ...within].filter((list) => itemsOf(doc.get(list)).length > 0);
            const list = below(2) || lists.length === 0 ? ["layers"] : pick(lists);
            const count = itemsOf(doc.get(list)).length;
            if (count === 0) break;
            const path = [...list, below(count)];
            const [action, argument] = pick([
                [moveItem, below(count)],
                [moveItem, below(count)],
                [duplicateItem],
                [removeItem],
                [renameItem, pick(["a", "a.b", "a.fields", "0", "post", "fields", "layers", "particles", "火"])],
            ]);
            if (action === renameItem && list.at(-1) === "sources") continue;
            const before = doc.text.value;
            action(path, argument);
            steps.push(`${action.name} ${path.join("/")} ${argument ?? ""}`);
            const story = `${steps.join("; ")}\n${doc.text.value}`;
            const [base, changed] = await Promise.all([readBack(), readBack("s")]).catch((error) =>
                assert.fail(`${error.message} after ${story}`),
            );
            assert.deepEqual(
                gusts(changed).map((gust) => gust % 100),
                gusts(base),
                story,
            );
            if (action !== removeItem) {
                const marks = (text) => text.match(/: 10\d/g);
                assert.deepEqual(marks(doc.text.value), marks(before), story);
            }
            if (doc.text.value === before) continue;
            doc.undo();
            assert.equal(doc.text.value, before, `more than one undo step: ${story}`);
            doc.redo();
        }
    }
});

test("renaming a layer and moving a field change only what refers to them", () => {
    open(campfire);
    renameItem(["layers", 0], "swirls");
    renameItem(["layers", 2], "fire");
    const renamed = campfire.replaceAll('"eddies"', '"swirls"').replace(/"flames(?=[."])/g, '"fire');
    assert.equal(doc.text.value, renamed);
    moveItem(["layers", 2, "fields", 0], 4);
    assert.equal(doc.get(["states", "roaring", "fire.fields.4.strength"]), 17.5);
    assert.equal(doc.get(["states", "roaring", "fire.fields.3.strength"]), 4);
});

test("a name that cannot be used is refused, with the reason", () => {
    open(campfire);
    assert.match(renameItem(["layers", 0], "smoke"), /already called/);
    assert.match(renameItem(["layers", 0], ""), /needs a name/);
    assert.match(renameItem(["layers", 0], "火".repeat(22)), /63 bytes/);
    assert.match(renameItem(["states", "gas"], "a.b"), /dot/);
    assert.equal(doc.text.value, campfire);
});

test("the timeline follows a state that is renamed or deleted", async () => {
    open(tangle);
    renameItem(["states", "s"], "calm");
    assert.equal((await readBack()).timeline[0].state, "calm");
    assert.deepEqual(removeItem(["states", "calm"]), ["cue"]);
    assert.equal((await readBack()).timeline.length, 1);
});

test("the selection and solo follow a layer that moves, and solo ends with its layer", () => {
    open(campfire);
    selection.value = ["layers", 2, "fields", 1];
    solo.value = 2;
    moveItem(["layers", 3], 0);
    assert.deepEqual([selection.value, solo.value], [["layers", 3, "fields", 1], 3]);
    removeItem(["layers", 3]);
    assert.equal(solo.value, null);
});

test("the selection and solo stay with their layers through undo and redo", () => {
    open(campfire);
    moveItem(["layers", 3], 0);
    removeItem(["layers", 1]);
    duplicateItem(["layers", 0]);
    selection.value = ["layers", 3, "fields", 1];
    solo.value = 2;
    for (const travel of [doc.undo, doc.undo, doc.undo, doc.redo, doc.redo, doc.redo, doc.undo]) {
        travel();
        const names = layerNames(doc.value.value);
        assert.deepEqual([names[selection.value[1]], names[solo.value]], ["flames", "smoke"]);
    }
});

test("every starter, and every type of item, is valid as it is added or retyped to", async () => {
    open('{"layers": []}');
    for (const { layer } of starters) addItem(["layers"], layer);
    const groupAt = (path) => propertyAt(table(), doc.value.value, path).group;
    for (const type of groupAt(["layers"]).types) addNew(["layers"], groupAt(["layers"]), type);
    const owners = [[], ...[5, 6, 7, 8].map((index) => ["layers", index])];
    for (const owner of owners) {
        for (const { name } of groupAt(["layers"]).properties.concat(table().properties)) {
            const path = [...owner, name];
            const property = propertyAt(table(), doc.value.value, path);
            if (property?.type !== "list" || name === "layers" || doc.get(path)) continue;
            // Node cannot draw text.
            const types = property.group.types?.filter((type) => type !== "text") ?? [undefined, undefined];
            for (const type of types) addNew(path, property.group, type);
        }
    }
    await readBack();
    const shape = ["layers", 0, "shape"];
    for (const type of groupAt(shape).types.filter((type) => type !== "text")) {
        retype(slotAt(shape), groupAt(shape), type);
        assert.equal((await readBack()).layers[0].shape.type, type);
    }
});

test("a layer can be made to emit at another's deaths, and by itself again", async () => {
    open(campfire);
    const set = (key, value) =>
        write(slotAt(["layers", 3, key]), propertyAt(table(), doc.value.value, ["layers", 3, key]), value);
    set("on", "eddies");
    set("when", "death");
    assert.equal((await readBack("roaring")).layers[3].when, "death");
    set("on", undefined);
    assert.equal((await readBack()).layers[3].on, undefined);
});

test("a first source joins the one that a layer has by default", async (t) => {
    t.after(() => (loaded.value = undefined));
    for (const type of ["heat", "fluid"]) {
        const text = JSON.stringify({ layers: [{ type }] });
        open(text);
        loaded.value = { effect: await readBack() };
        const list = ["layers", 0, "sources"];
        addNew(list, propertyAt(table(), doc.value.value, list).group, "edge");
        assert.deepEqual((await readBack()).layers[0].sources.slice(0, -1), loaded.value.effect.layers[0].sources);
        assert.equal(doc.get([...list, 0, "heat"]), undefined, "a default was written");
        doc.undo();
        assert.equal(doc.text.value, text);
    }
});
