import type { Json } from "../../model/json.ts";
import type { Range } from "../numbers.ts";
import type { Property } from "../schema.ts";

export interface ControlProps {
    property: Property;
    label: string;
    /** What is written, or else the default. Text that is being edited can put anything here. */
    value: Json | undefined;
    /** Undefined restores the default. */
    onChange(value: Json | undefined): void;
}

export function rangeOf({ low, high, type, unit, default: usual }: Property): Range {
    const integer = type === "integer" || type === "resolution";
    const fallback = unit?.startsWith("°") || unit === "cells" ? 10 : 1;
    return { low, high, integer, usual: (typeof usual === "number" && Math.abs(usual)) || fallback };
}
