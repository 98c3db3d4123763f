// The forms of a number or a color that varies, and the way from each to the others.
import { isObject, type Json } from "../model/json.ts";
import { tidy } from "./numbers.ts";
import { clamp, type Property } from "./schema.ts";

export const forms = {
    constant: "Constant",
    range: "Random, from min to max",
    spread: "Random, around a mean",
    gaussian: "Gaussian, or smooth noise",
};
export type Form = keyof typeof forms;

export function formOf(value: Json | undefined): Form {
    return !isObject(value) ? "constant" : "min" in value ? "range" : "spread" in value ? "spread" : "gaussian";
}

const short = (value: number) => Number(value.toPrecision(3));

function colorInForm(value: Json, form: Form): Json {
    const color = (isObject(value) ? (value.mean ?? value.min) : value) ?? "#ffffff";
    if (form === "range") return { min: color, max: color };
    if (form === "spread") return { mean: color, spread: "#202020" };
    return form === "gaussian" ? { mean: color, sigma: 0.1 } : color;
}

/** Keeps the center and about the width. A constant gets some width, so that the change shows. */
export function inForm(property: Property, value: Json, form: Form): Json {
    if (property.type === "color") return colorInForm(value, form);
    const { min, max, mean, spread, sigma } = (isObject(value) ? value : { mean: value }) as Record<string, number>;
    const within = (number: number) => clamp(number, property.low, property.high);
    const center = within(tidy(Number(mean ?? (Number(min) + Number(max)) / 2) || 0));
    const width = spread ?? (sigma === undefined ? (Number(max) - Number(min)) / 2 : sigma * 2);
    const reach = Math.min(short(width || Math.abs(center) / 4 || 1), property.high);
    if (form === "range") return { min: within(tidy(center - reach)), max: within(tidy(center + reach)) };
    if (form === "spread") return { mean: center, spread: reach };
    return form === "gaussian" ? { mean: center, sigma: short(reach / 2) } : center;
}
