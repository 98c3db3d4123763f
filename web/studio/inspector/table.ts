// The C property table, from which all controls are made.
import { propertyTable, type PropertyGroup, type Wick } from "../../src/tools.ts";

let root: PropertyGroup | undefined;

export function readTable(wick: Wick): void {
    root = propertyTable(wick);
}

export function table(): PropertyGroup {
    if (!root) throw new Error("The property table has not been read.");
    return root;
}
