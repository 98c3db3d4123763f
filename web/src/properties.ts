// The property table, from which validation, the schema and docs/properties.md all come.
import type { Setting } from "./types.ts";
import type { Wick } from "./wick.ts";

export type PropertyType =
    | "flag"
    | "integer"
    | "number"
    | "text"
    | "choice"
    | "vector"
    | "direction" // A vector that is not zero.
    | "axis" // A direction, or "random".
    | "value" // A number, or a distribution of numbers.
    | "color" // A color, or a distribution of colors.
    | "curve"
    | "gradient"
    | "texture" // One of `choices`, or the name of a file.
    | "palette" // One of `choices`, or a gradient.
    | "object"
    | "list" // Of objects.
    | "point" // Two numbers.
    | "plain_color" // One color.
    | "mesh" // One of `choices`, or the name of a file.
    | "states" // An object of named states, each an object of paths and their settings.
    | "resolution"; // Two or three whole numbers.

export interface Property {
    name: string;
    type: PropertyType;
    /** One line. */
    help: string;
    unit?: string;
    /** When a change reaches a running instance. */
    applies: "at_once" | "to_births" | "on_restart";
    /** The range of each number. For text and lists, `high` is the greatest length. */
    low: number;
    high: number;
    choices?: string[];
    /** The members of an object, or of each item of a list. */
    group?: PropertyGroup;
    /** Which of its own group's `types` have it. Absent if all do. */
    types?: string[];
    required: boolean;
    /** A vector that may be given as one number, for all three. */
    takesNumber: boolean;
    /** Null if it is required, is an object or a list, or has no value until one is given. */
    default: Setting;
}

/** The properties of one kind of object, such as a layer. */
export interface PropertyGroup {
    name: string;
    /** What its `type` can be. */
    types?: string[];
    /** A name appears twice if it differs between types. */
    properties: Property[];
    /** It has no `type` key. An object's type is the one whose name it has as a key, or else the first. */
    keyed: boolean;
    /** A number in place of the object stands for this key. */
    shorthand?: string;
    /** It has one property, whose value is written in place of the object. */
    bare: boolean;
}

/** The top level of an effect, from which every other group is reached. It is plain data, fit for JSON. */
export function propertyTable(wick: Wick): PropertyGroup {
    return wick.runtime.json("web_property_table");
}
