// What a change from a control writes, along with what it needs to be valid.
import * as doc from "../model/document.ts";
import { isObject, type Json, type JsonObject, type Path } from "../model/json.ts";
import { goodEffect } from "../stage/client.ts";
import { addItem, detachLayer, isLayer } from "./actions.ts";
import { editKeepingStates } from "./references.ts";
import {
    expand,
    findProperty,
    firstValue,
    itemsOf,
    layerNames,
    nameOf,
    newObject,
    type Group,
    type Property,
} from "./schema.ts";
import type { Slot } from "./slot.ts";
import { isWithin } from "./state-paths.ts";

/** A layer that emits at an event has bursts that fire once, and no rate. */
function emitAtEvent(layer: Path, event: Json): void {
    const [burst] = itemsOf(doc.get([...layer, "bursts"]));
    const count = (burst && doc.get([...layer, "bursts", 0, "count"])) ?? 5;
    const dropped = ["rate", "rate_over_distance", "bursts"].map((key) => [...layer, key]);
    const edit = () => {
        dropped.forEach(doc.remove);
        doc.set([...layer, "when"], event);
        doc.set([...layer, "bursts"], [{ count }]);
    };
    editKeepingStates(edit, (path) => (dropped.some((gone) => isWithin(path, gone)) ? undefined : path));
}

export function write(slot: Slot, property: Property, value: Json | undefined): void {
    const owner = slot.path.slice(0, -1);
    if (isLayer(owner) && property.name === "on" && !value) return detachLayer(owner);
    if (isLayer(owner) && property.name === "when" && value && value !== "life") return emitAtEvent(owner, value);
    if (!property.group || slot.path[0] === "states") return slot.set(value);
    const isItem = (path: Path) => isWithin(path, slot.path) && typeof path[slot.path.length] === "number";
    editKeepingStates(
        () => slot.set(value),
        (path) => (isItem(path) ? undefined : path),
    );
}

export function retype(slot: Slot, group: Group, type: string): void {
    const edit = () => slot.set(newObject(group, type, doc.value.peek(), slot.get()));
    if (slot.path[0] === "states") edit();
    else editKeepingStates(edit);
}

function withoutDefaults(group: Group, object: JsonObject): JsonObject {
    const entries = Object.entries(object).flatMap(([key, value]) => {
        const property = findProperty(group, object, key);
        if (property?.group && isObject(value)) return [[key, withoutDefaults(property.group, value)]];
        const isKind = key === "type" || group.types?.includes(key);
        return isKind || JSON.stringify(value) !== JSON.stringify(property?.default) ? [[key, value]] : [];
    });
    return Object.fromEntries(entries);
}

/** A layer with no `sources` has one all the same, which a list would replace. Only C knows what it is. */
function writeImpliedSources(list: Path, group: Group): void {
    if (!isLayer(list.slice(0, -1)) || list.at(-1) !== "sources" || doc.get(list) !== undefined) return;
    const name = layerNames(doc.value.peek())[Number(list[1])];
    const layer = itemsOf(goodEffect.peek()?.layers as Json).find((other) => nameOf(other) === name);
    const sources = itemsOf(isObject(layer) ? layer.sources : undefined).filter(isObject);
    if (sources.length > 0)
        doc.set(
            list,
            sources.map((source) => withoutDefaults(group, source)),
        );
}

/** Adds an item of `type` to a list, and gives its path. */
export function addNew(list: Path, group: Group, type?: string): Path {
    return doc.transaction(() => {
        writeImpliedSources(list, group);
        return addItem(list, newItem(list, group, type));
    });
}

function newItem(list: Path, group: Group, type?: string): Json {
    const effect = doc.value.peek();
    const item = newObject(group, type, effect);
    const last = itemsOf(doc.get(list)).at(-1);
    const [first] = group.properties;
    // Cues are in order of time, and a corner on the one before it would not show.
    if (group.name === "cue") return { time: last ? Number(expand(group, last).time) + 1 || 0 : 0 };
    if (group.name === "point" && first) {
        const [x = 0, y = 0, z = 0] = itemsOf(last ?? firstValue(first, effect)).map(Number);
        return [x, y + 0.5, z];
    }
    return group.name === "layer" ? { type: type ?? "", name: type ?? "" } : item;
}
