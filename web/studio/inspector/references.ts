// Keeps what refers to a part of the effect, by name or by position, valid across an edit.
import * as doc from "../model/document.ts";
import { isObject, valueAt, type Json, type JsonObject, type Path } from "../model/json.ts";
import {
    findProperty,
    itemsOf,
    layerNames,
    layersOfType,
    namedLayerType,
    propertyAt,
    type Property,
} from "./schema.ts";
import { readStatePath, samePath, writeStatePath } from "./state-paths.ts";
import { table } from "./table.ts";

/** Where a path of the effect as it was leads after an edit, if anywhere. */
export type Relocation = (path: Path) => Path | undefined;

export function statesOf(effect: JsonObject): [string, JsonObject][] {
    return Object.entries(isObject(effect.states) ? effect.states : {}).map(([name, state]) => [
        name,
        isObject(state) ? state : {},
    ]);
}

/** Runs an edit as one undo step, then rewrites the states' paths, and drops those that lead nowhere. */
export function editKeepingStates(edit: () => void, relocate: Relocation = (path) => path): void {
    const root = table();
    const before = doc.value.peek();
    doc.transaction(() => {
        edit();
        const after = doc.value.peek();
        for (const [state, changes] of statesOf(before)) {
            const renamed = new Map<string, string>();
            for (const key of Object.keys(changes)) {
                const from = readStatePath(root, before, key);
                if (!from) continue;
                const to = relocate(from);
                const property = propertyAt(root, before, from);
                if (!to || (property && property !== propertyAt(root, after, to))) doc.remove(["states", state, key]);
                else if (!samePath(readStatePath(root, after, key), to))
                    renamed.set(key, writeStatePath(root, after, to));
            }
            if (renamed.size > 0) doc.renameKeys(["states", state], renamed);
        }
    });
}

function findNames(property: Property, value: Json | undefined, path: Path, name: string): Path[] {
    const { group } = property;
    if (!group) return namedLayerType(property) && value === name ? [path] : [];
    if (Array.isArray(value)) return value.flatMap((item, index) => findNames(property, item, [...path, index], name));
    return Object.entries(isObject(value) ? value : {}).flatMap(([key, member]) => {
        const inner = findProperty(group, value, key);
        return inner ? findNames(inner, member, [...path, key], name) : [];
    });
}

/** Every `on` and `layer` that names a layer, in the effect and then in its states. */
export function referencesTo(name: string): Path[] {
    const root = table();
    const effect = doc.value.peek();
    const inStates = statesOf(effect).flatMap(([state, changes]) =>
        Object.entries(changes).flatMap(([key, value]) => {
            const path = readStatePath(root, effect, key);
            const property = path && propertyAt(root, effect, path);
            return property ? findNames(property, value, ["states", state, key], name) : [];
        }),
    );
    return [...root.properties.flatMap((each) => findNames(each, effect[each.name], [each.name], name)), ...inStates];
}

/** The fields that follow a fluid without naming it, if the effect has none. */
export function strandedFlows(): Path[] {
    const effect = doc.value.peek();
    if (layersOfType(effect, "fluid").length > 0) return [];
    const lists = [["fields"], ...layerNames(effect).map((_, index) => ["layers", index, "fields"])];
    return lists.flatMap((list) =>
        itemsOf(valueAt(effect, list)).flatMap((field, index) =>
            (isObject(field) ? field.type : field) === "flow" ? [[...list, index]] : [],
        ),
    );
}
