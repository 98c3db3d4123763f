// What fields and colliders look like in the viewport, and what dragging them writes.
import type { Path } from "../model/json.ts";
import { typical, type Influence, type Outline, type Value } from "./outline.ts";
import type { Sight } from "./sight.ts";
import { across, dot, length, normalize, ORIGIN, rotate, scale, step, subtract, tidy, tidyVector } from "./vector.ts";
import type { Vector } from "./vector.ts";

const MOST_HANDLES = 64; // Besides the selected one.
const ARROW_PIXELS = 72;
const PLANE_PIXELS = 110;
const CIRCLE_POINTS = 64;
const DIRECTION_KEYS = ["acceleration", "velocity", "normal", "axis"] as const;

/** A point to drag. */
export interface Grip {
    /** The property that it writes. */
    key: string;
    place: Vector;
    /** The property's value once the grip is at `place`, or undefined if it cannot be there. */
    valueAt(place: Vector): unknown;
}

export interface Handle {
    path: Path;
    label: string;
    isCollider: boolean;
    isSelected: boolean;
    /** The first is the one that stands for it while it is not selected. */
    grips: Grip[];
    lines: Vector[][];
}

function circle(center: Vector, [first, second]: [Vector, Vector], radius: number): Vector[] {
    return Array.from({ length: CIRCLE_POINTS + 1 }, (_, index) => {
        const angle = (2 * Math.PI * index) / CIRCLE_POINTS;
        return step(step(center, first, radius * Math.cos(angle)), second, radius * Math.sin(angle));
    });
}

function boxEdges(corner: (signs: Vector) => Vector): Vector[][] {
    return [-1, 1].flatMap((a) =>
        [-1, 1].flatMap((b) => [
            [corner([-1, a, b]), corner([1, a, b])],
            [corner([a, -1, b]), corner([a, 1, b])],
            [corner([a, b, -1]), corner([a, b, 1])],
        ]),
    );
}

/** A random value keeps its proportions. */
function resized(value: Value, size: number, precision: number): unknown {
    if (typeof value === "number") {
        return tidy(size, precision);
    }
    const factor = size / typical(value);
    const isLength = (key: string) => ["min", "max", "mean", "sigma"].includes(key);
    const members = Object.entries(value);
    return Object.fromEntries(
        members.map(([key, part]) => [key, isLength(key) ? tidy(part * factor, precision) : part]),
    );
}

/** `origin` is where its `position` counts from, and `anchor` is where it is shown if it has none. */
function shapeOf(item: Influence, origin: Vector, anchor: Vector, effect: Outline, sight: Sight) {
    const { unit } = effect;
    const center = item.position ? step(origin, item.position, unit) : anchor;
    const pixel = sight.pixel(center);
    const precision = pixel / unit;
    const grips: Grip[] = [];
    const lines: Vector[][] = [];
    const offset = (place: Vector, from: Vector) => scale(subtract(place, from), 1 / unit);

    if (item.position) {
        const depth = item.position[2];
        const valueAt = (place: Vector) => {
            const [x, y, z] = tidyVector(offset(place, origin), precision);
            return [x, y, effect.planar ? depth : z];
        };
        grips.push({ key: "position", place: center, valueAt });
    }
    for (const key of DIRECTION_KEYS) {
        const direction = item[key];
        if (Array.isArray(direction) && length(direction as Vector) > 0) {
            const size = length(direction as Vector);
            const place = step(center, normalize(direction as Vector), ARROW_PIXELS * pixel);
            const valueAt = (tip: Vector) => {
                const arrow = subtract(tip, center);
                return length(arrow) > pixel ? tidyVector(scale(normalize(arrow), size), size / 100) : undefined;
            };
            grips.push({ key, place, valueAt });
            lines.push([center, place]);
        }
    }
    const { radius, size, normal, axis, rotation = ORIGIN } = item;
    if (radius !== undefined) {
        const plane = axis && axis !== "random" ? across(axis) : ([sight.right, sight.up] as [Vector, Vector]);
        const reach = typical(radius) * unit;
        const [side] = plane.toSorted(
            (a, b) => Math.abs(dot(b, sight.right)) - Math.abs(dot(a, sight.right)),
        ) as typeof plane;
        const valueAt = (place: Vector) =>
            resized(radius, Math.max(length(offset(place, center)), precision), precision);
        grips.push({ key: "radius", place: step(center, side, reach), valueAt });
        lines.push(circle(center, plane, reach));
    }
    if (normal) {
        const [first, second] = across(normal).map((side) => scale(side, PLANE_PIXELS * pixel)) as [Vector, Vector];
        const corner = (a: number, b: number) => step(step(center, first, a), second, b);
        lines.push([corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1), corner(-1, -1)]);
    }
    if (size) {
        const half = ([x, y, z]: Vector) => scale(rotate([x * size[0], y * size[1], z * size[2]], rotation), unit / 2);
        const valueAt = (place: Vector) => {
            const side = (edge: Vector) => 2 * Math.abs(dot(offset(place, center), rotate(edge, rotation)));
            return tidyVector([side([1, 0, 0]), side([0, 1, 0]), side([0, 0, 1])], precision);
        };
        grips.push({ key: "size", place: step(center, half([1, 1, 1])), valueAt });
        lines.push(...boxEdges((signs) => step(center, half(signs))));
    }
    return { grips, lines };
}

const isWithin = (path: Path, outer: Path) => outer.every((key, index) => path[index] === key);

/**
 * `emitter` is where the instance stands. A field that rides on particles has no place, and so no handle. One that acts
 * everywhere alike would only crowd the emitter, so it has a handle only while it is selected.
 */
export function handlesOf(effect: Outline, emitter: Vector, sight: Sight, selection: Path): Handle[] {
    const owners = [
        { owner: effect, path: [], suffix: "", anchor: emitter },
        ...effect.layers.map((layer, index) => ({
            owner: layer,
            path: ["layers", index],
            suffix: ` of ${layer.name}`,
            anchor: step(emitter, layer.position, effect.unit),
        })),
    ];
    const handles: Handle[] = [];
    for (const { owner, path: ownerPath, suffix, anchor } of owners) {
        for (const list of ["fields", "colliders"] as const) {
            owner[list]?.forEach((item, index) => {
                const path = [...ownerPath, list, index];
                const isSelected = isWithin(selection, path);
                const isCollider = list === "colliders";
                const isLocal = isCollider || item.radius !== undefined;
                if (item.on || !(isSelected || (isLocal && handles.length < MOST_HANDLES))) return;
                const shape = shapeOf(item, item.space === "world" ? ORIGIN : emitter, anchor, effect, sight);
                handles.push({ path, label: (item.name || item.type) + suffix, isCollider, isSelected, ...shape });
            });
        }
    }
    return handles;
}
