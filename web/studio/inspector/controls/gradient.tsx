// Gradients, and palettes, which are a stock name or a gradient.
import { channels, cssGradient, fromChannels, mixColors, safeColor } from "../colors.ts";
import { readKeys, sample, type Key } from "../keys.ts";
import { clamp, firstValue, title } from "../schema.ts";
import { paletteKeys } from "../swatches.ts";
import type { ControlProps } from "./control.ts";
import { ColorField } from "./fields.tsx";
import { KeyEditor } from "./key-editor.tsx";

function raiseAlpha(color: string, percent: number): string {
    const levels = channels(color);
    return fromChannels(levels.with(3, clamp((levels[3] ?? 255) + percent * 2.55, 0, 255)));
}

export function GradientControl({ property, label, value, onChange }: ControlProps) {
    const written = readKeys<string>(value, "string");
    const keys =
        written.length > 0
            ? written
            : (firstValue({ ...property, type: "gradient", default: null }, {}) as Key<string>[]);
    const space = property.type === "palette" ? "srgb" : "srgb-linear";
    return (
        <KeyEditor
            kind="gradient"
            label={label}
            keys={keys}
            onChange={onChange}
            valueAt={(time) => safeColor(sample(keys, time, mixColors))}
            raise={raiseAlpha}
            styleOf={(color) => ({ background: safeColor(color).slice(0, 7) })}
            field={(name, color, write) => <ColorField label={name} value={color} onChange={write} />}
        >
            <div class="gradient-bar" style={{ "--gradient": cssGradient(keys, space) }} />
        </KeyEditor>
    );
}

export function PaletteControl(props: ControlProps) {
    const { property, label, value, onChange } = props;
    const isCustom = Array.isArray(value);
    return (
        <div class="palette">
            <div class="palette-choices">
                {property.choices?.map((name) => (
                    <button
                        type="button"
                        aria-label={`${label} ${name}`}
                        aria-pressed={name === value}
                        onClick={() => onChange(name)}
                    >
                        <span style={{ background: cssGradient(paletteKeys(name), "srgb") }} />
                        {title(name)}
                    </button>
                ))}
                <button
                    type="button"
                    class="custom"
                    aria-label={`${label} custom`}
                    aria-pressed={isCustom}
                    onClick={() => isCustom || onChange(paletteKeys(String(value)))}
                >
                    Custom colors…
                </button>
            </div>
            {isCustom && <GradientControl {...props} />}
        </div>
    );
}
