// A page with only the list of layers and the controls, and a way to work every control that the table gives.
import "../../studio/theme.css";
import "../../studio/ui/widgets.css";
import { h, render } from "preact";
import { act } from "preact/test-utils";
import { createWick } from "../../src/tools.ts";
import { Inspector } from "../../studio/inspector/inspector.tsx";
import { LayerList } from "../../studio/inspector/layer-list.tsx";
import { narrowed, Row } from "../../studio/inspector/rows.tsx";
import { newObject, propertiesOf } from "../../studio/inspector/schema.ts";
import { selection } from "../../studio/inspector/selection.ts";
import { memberSlot, slotAt } from "../../studio/inspector/slot.ts";
import { readTable, table } from "../../studio/inspector/table.ts";
import * as doc from "../../studio/model/document.ts";

const wick = await createWick();
readTable(wick);

const load = (text) => act(() => doc.load({ name: "test", text, files: new Map() }));
const mount = (...nodes) => act(() => render(nodes, document.body));

function open(text) {
    load(text);
    mount(h("div", { style: "display: grid; grid-template: 100vh / 240px 320px" }, h(LayerList), h(Inspector)));
}

/** Selects, and gives the name above the controls. */
function show(path) {
    act(() => void (selection.value = path));
    const name = document.querySelector(".inspector-name");
    return name.value ?? name.textContent;
}

/** For each type of each group, an effect that has such an object, and its path. */
function* examples(group, path, text, seen = new Set()) {
    if (seen.has(group.name)) return;
    seen.add(group.name);
    for (const type of group.types ?? [undefined]) {
        load(text);
        const small = { heat: { width: 64, height: 64 }, ripple: { width: 64, height: 64 } }[type];
        const object = newObject(group, type, doc.value.value);
        if (path.length > 0) doc.set(path, small ? { ...object, ...small } : object);
        const example = { group, type, path, text: doc.text.value };
        yield example;
        for (const property of propertiesOf(group, type).filter((each) => each.group)) {
            const index = property.name === "layers" ? [3] : property.type === "list" ? [0] : [];
            yield* examples(property.group, [...path, property.name, ...index], example.text, seen);
        }
    }
}

function enter(input, text, event) {
    input.value = text;
    input.dispatchEvent(event);
}
const key = (name) => new KeyboardEvent("keydown", { key: name, bubbles: true });
const change = (name) => new Event(name, { bubbles: true });

/** The things that a person might do to an element. */
function usesOf(element) {
    const typing = (...texts) => texts.map((text) => (input) => enter(input, text, key("Enter")));
    const pressing = (...keys) => keys.map((name) => (input) => input.dispatchEvent(key(name)));
    if (element.matches("[role=spinbutton]")) return [...pressing("ArrowUp"), ...typing("-1e12", "0", "x", "2,5")];
    if (element.matches("[type=color]")) return [(input) => enter(input, "#2060ff", change("input"))];
    if (element.matches("input:not([type])")) return typing("08f8", "serif");
    if (element.matches("textarea")) return [(input) => enter(input, "A\nB", change("change"))];
    if (element.matches("select"))
        return [...element.options].slice(0, 4).map(
            ({ value }) =>
                (input) =>
                    enter(input, value, change("change")),
        );
    if (element.matches(".key")) return pressing("ArrowUp", "ArrowDown", "ArrowRight", "Delete");
    if (!element.matches("[aria-haspopup]")) return [(button) => button.click()];
    return [1, 2, 3].map((index) => (button) => {
        act(() => button.click());
        document.querySelectorAll(".menu button")[index].click();
    });
}

const inputs = () => [...document.querySelectorAll(".property-control :is(input, select, textarea, button)")];

/** The texts that come of one use of one part of the mounted control. */
function textsFrom(text) {
    const texts = new Set();
    load(text);
    inputs().forEach((element, index) => {
        for (const use of usesOf(element)) {
            // Not within `act`, which would hold back the opening of a menu.
            use(inputs()[index]);
            if (doc.text.value === text) continue;
            texts.add(doc.text.value);
            load(text);
        }
    });
    return texts;
}

function missingRows({ group, type, path, text }) {
    open(text);
    const isListed = (end) => ["layers", "fields", "colliders", "lights", "scene"].includes(path[end - 2]);
    const end = [4, 2].find((end) => end <= path.length && isListed(end)) ?? (path[0] === "timeline" ? 1 : 0);
    show(path.slice(0, end));
    // Some rows are left out until they would do something, but a search finds them.
    const search = document.querySelector("[type=search]");
    if (search) act(() => enter(search, ".", change("input"))); // Every line of help has a full stop.;
    const rows = new Set([...document.querySelectorAll("[data-property]")].map((row) => row.dataset.property));
    return propertiesOf(group, type)
        .filter(({ name }) => !rows.has((group.bare ? path : [...path, name]).join(".")))
        .map(({ name }) => `${group.name}.${name}`);
}

async function workEveryControl() {
    const base = JSON.stringify({
        layers: [
            { type: "particles", name: "p" },
            { type: "particles", name: "q" },
            { type: "fluid", name: "f", resolution: [16, 16] },
        ],
        states: { s: {} },
    });
    const reader = await wick.loadEffect(base);
    const report = { missing: new Set(), silent: [], refused: [], properties: 0 };
    const worked = new Set();
    for (const example of examples(table(), [], base)) {
        const { group, path, text } = example;
        missingRows(example).forEach((name) => report.missing.add(name));
        for (const property of propertiesOf(group, example.type)) {
            if (worked.has(property) || property.group || ["type", "states", "wick"].includes(property.name)) continue;
            worked.add(property);
            load(text);
            mount(
                h(Row, {
                    key: worked.size,
                    property: narrowed(property, group, path),
                    slot: memberSlot(slotAt(path), group, property.name),
                }),
            );
            const texts = textsFrom(text);
            // A control has more parts once its value is random, or a gradient.
            const isFirstOfType = !worked.has(property.type) || property.name === "alpha";
            worked.add(property.type);
            const richer = isFirstOfType
                ? [...texts].filter((each) => /"(min|mean|random)"|"palette": *\[/.test(each))
                : [];
            richer.forEach((each) => textsFrom(each).forEach((next) => texts.add(next)));
            if (texts.size === 0) report.silent.push(`${group.name}.${property.name}`);
            for (const written of texts) {
                try {
                    reader.set("", JSON.parse(written));
                } catch (error) {
                    report.refused.push(error.message);
                }
            }
            report.properties++;
        }
    }
    return { ...report, missing: [...report.missing] };
}

globalThis.studio = { open, show, workEveryControl, get: doc.get, undo: doc.undo, text: () => doc.text.value };
