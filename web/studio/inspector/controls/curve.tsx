import { useState } from "preact/hooks";
import { readKeys, sample, type Key } from "../keys.ts";
import { snap, stepFor, tidy } from "../numbers.ts";
import { firstValue } from "../schema.ts";
import { rangeOf, type ControlProps } from "./control.ts";
import { NumberField } from "./fields.tsx";
import { KeyEditor } from "./key-editor.tsx";

/** Room to drag a key above the highest. */
const HEADROOM = 1.5;
const LOWEST_PEAK = 0.2;

export function CurveControl({ property, label, value, onChange }: ControlProps) {
    const written = readKeys<number>(value, "number");
    const keys = written.length > 0 ? written : (firstValue(property, {}) as Key<number>[]);
    const values = keys.map(([, each]) => each);
    const fitted = {
        bottom: Math.max(Math.min(0, ...values) * HEADROOM, property.low),
        top: Math.min(Number((Math.max(LOWEST_PEAK, ...values) * HEADROOM).toPrecision(2)), property.high),
    };
    // The scale holds still under a drag.
    const [frozen, freeze] = useState<typeof fitted | undefined>(undefined);
    const { bottom, top } = frozen ?? fitted;
    const range = { ...rangeOf(property), step: stepFor((top - bottom) / 2, rangeOf(property)) };
    const depthOf = (each: number) => Math.min(Math.max((top - each) / (top - bottom), 0), 1) * 100;
    const line = [[0, values[0]], ...keys, [1, values.at(-1)]]
        .map(([time = 0, each = 0]) => `${time * 100},${depthOf(each)}`)
        .join(" ");
    const valueAt = (time: number) => sample(keys, time, (from, to, share) => from + (to - from) * share) ?? 1;
    return (
        <KeyEditor<number>
            kind="curve"
            label={label}
            keys={keys}
            onChange={onChange}
            onDrag={(dragging) => freeze(dragging ? fitted : undefined)}
            valueAt={(time) => snap(valueAt(time), range.step / 10, range)}
            valueAtHeight={(share) => snap(bottom + share * (top - bottom), range.step, range)}
            raise={(each, steps) => snap(each + steps * range.step, range.step, range)}
            styleOf={(each) => ({ top: `${depthOf(each)}%` })}
            field={(name, each, write) => (
                <NumberField label={name} prefix="value" value={each} range={range} onChange={write} />
            )}
        >
            <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
                <path class="guide" d={`M0 ${depthOf(1)}H100M0 ${depthOf(0)}H100M25 0V100M50 0V100M75 0V100`} />
                <polygon points={`0,${depthOf(0)} ${line} 100,${depthOf(0)}`} />
                <polyline points={line} />
            </svg>
            <small class="curve-top">{tidy(top)}</small>
        </KeyEditor>
    );
}
