// Reads what is written in an effect by the property table: types, short forms, and first values.
import type { Property, PropertyGroup as Group } from "../../src/properties.ts";
import { isObject, valueAt, type Json, type JsonObject, type Path } from "../model/json.ts";

export type { Group, Property };

/** An object in full, where a word, a number or a bare value stands for it. */
export function expand(group: Group, value: Json | undefined): JsonObject {
    const first = group.properties[0]?.name ?? "";
    if (value === undefined || value === null) return {};
    if (group.bare) return { [first]: value };
    if (typeof value === "number" && group.shorthand) return { [group.shorthand]: value };
    if (typeof value === "string" && group.types) return { [first]: value };
    return isObject(value) ? value : {};
}

export function typeOf(group: Group, value: Json | undefined): string | undefined {
    const object = expand(group, value);
    return group.types?.find((type) => (group.keyed ? type in object : type === object.type)) ?? group.types?.[0];
}

export function propertiesOf(group: Group, type: string | undefined): Property[] {
    return group.properties.filter((property) => !property.types || property.types.includes(type ?? ""));
}

export function findProperty(group: Group, value: Json | undefined, name: string): Property | undefined {
    return propertiesOf(group, typeOf(group, value)).find((property) => property.name === name);
}

/** The property that `path` ends in or lies within. */
export function propertyAt(root: Group, effect: Json, path: Path): Property | undefined {
    let property: Property | undefined;
    for (const [depth, key] of path.entries()) {
        if (typeof key === "number") continue;
        const group: Group | undefined = property ? property.group : root;
        if (!group) break;
        property = findProperty(group, valueAt(effect, path.slice(0, depth)), key);
        if (!property) break;
    }
    return property;
}

export const itemsOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

export function nameOf(item: Json | undefined): string {
    return isObject(item) && typeof item.name === "string" ? item.name : "";
}

function writtenType(item: Json): string {
    const type = isObject(item) ? item.type : item;
    return typeof type === "string" && type ? type : "layer";
}

/** `base`, or else that with the lowest number that makes it new. */
export function freshName(base: string, taken: readonly string[]): string {
    let name = base;
    // The stem is cut so that it stays within the 63 bytes of a name.
    const stem = [...base].slice(0, 63);
    while (/\d/.test(stem.at(-1) ?? "")) stem.pop();
    while (new TextEncoder().encode(stem.join("")).length > 60) stem.pop();
    const used = new Set(taken);
    for (let number = 2; used.has(name); number++) name = stem.join("") + number;
    return name;
}

const knownNames = new WeakMap<JsonObject, string[]>();

/** Layers that have no name are called by their type, numbered. */
export function layerNames(effect: JsonObject): string[] {
    const known = knownNames.get(effect);
    if (known) return known;
    const layers = itemsOf(effect.layers);
    const names = layers.map(nameOf);
    layers.forEach((layer, index) => (names[index] ||= freshName(writtenType(layer), names)));
    knownNames.set(effect, names);
    return names;
}

export function layersOfType(effect: JsonObject, type: string): string[] {
    const types = itemsOf(effect.layers).map(writtenType);
    return layerNames(effect).filter((_, index) => types[index] === type);
}

/** The type of layer that a property names, if it names one. */
export function namedLayerType({ name, type }: Property): string | undefined {
    return type !== "text" ? undefined : name === "on" ? "particles" : name === "layer" ? "fluid" : undefined;
}

export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

const FIRST_COUNT = 20;

/** A valid value to begin from: the default, if there is one. */
export function firstValue(property: Property, effect: JsonObject): Json {
    if (property.default !== null && property.default !== "") return property.default as Json;
    const one = clamp(property.name === "count" ? FIRST_COUNT : 1, property.low, property.high);
    switch (property.type) {
        case "object":
            return property.group ? newObject(property.group, property.group.types?.[0], effect) : {};
        case "list":
            return [];
        case "states":
            return {};
        case "curve":
            return [
                [0, property.name === "curve" ? 0 : one],
                [1, one],
            ];
        case "gradient":
            return [
                [0, "#ffffff"],
                [1, "#ffffff"],
            ];
        case "color":
        case "plain_color":
            return "#ffffff";
        case "vector":
            return [0, 0, 0];
        case "text": {
            const type = namedLayerType(property);
            return type ? (layersOfType(effect, type)[0] ?? "") : property.required ? "Fire" : "";
        }
        default:
            return property.choices?.[0] ?? one;
    }
}

/** An object of `type`, with what it requires and what it can keep of `old`. */
export function newObject(group: Group, type: string | undefined, effect: JsonObject, old?: Json): Json {
    const given = expand(group, old);
    const before = propertiesOf(group, typeOf(group, old));
    const object: JsonObject = type && !group.keyed ? { type } : {};
    for (const property of propertiesOf(group, type)) {
        if (property.name in object) continue;
        const kept = before.includes(property) ? given[property.name] : undefined;
        if (kept !== undefined) object[property.name] = kept;
        else if (property.required) object[property.name] = firstValue(property, effect);
    }
    // A polyline needs two corners, which the table does not say.
    if (type === "polyline") {
        object.points ??= [
            [-0.5, 0, 0],
            [0.5, 0, 0],
        ];
    }
    return group.bare ? (Object.values(object)[0] ?? null) : object;
}

/** "size_over_life" becomes "Size over life". */
export function title(name: string): string {
    return capitalize(name.replace(/[_-]/g, " "));
}

export const capitalize = (text: string) => text.replace(/^./, (letter) => letter.toUpperCase());

/** Whether the effect has the layer that an object of this type would need. */
export function canAdd(group: Group, type: string, effect: JsonObject): boolean {
    const needed = group.name === "field" && type === "flow" ? "fluid" : type === "on" ? "particles" : undefined;
    return !needed || layersOfType(effect, needed).length > 0;
}

/** What an item is called in lists: its name, or else what it is. */
export function itemLabel(effect: JsonObject, path: Path): string {
    if (path.length === 0) return nameOf(effect) || "Effect";
    if (path.length === 1 || path[0] === "states") return path.length === 1 ? title(String(path[0])) : String(path[1]);
    if (path.length === 2 && path[0] === "layers") return layerNames(effect)[Number(path[1])] ?? "";
    const item = valueAt(effect, path);
    const kind = isObject(item) ? (item.type ?? item.mesh) : item;
    return nameOf(item) || (typeof kind === "string" ? kind : path[0] === "lights" ? "light" : "cube");
}
