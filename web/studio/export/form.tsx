import { Tabs } from "../ui/tabs.tsx";
import type { Traits } from "./messages.ts";
import type { Settings } from "./settings.ts";

const LAYOUTS = [
    { id: "grid", label: "Grid sheet", hint: "Equal cells in one image, for Unity, Unreal, Godot and any shader." },
    { id: "packed", label: "Packed sheet", hint: "Trimmed frames in a smaller image, for PixiJS, Phaser and Godot." },
    { id: "numbered", label: "PNG frames", hint: "Numbered images in a zip, for video editors and compositing." },
] as const;
const ALPHAS = { straight: "Transparent", premultiplied: "Transparent, premultiplied", black: "Black, to be added" };
const ATLASES = { json: "JSON, for PixiJS and Phaser", tres: ".tres, for Godot 4" };

type KeysOf<Type> = { [Key in keyof Settings]-?: Settings[Key] extends Type ? Key : never }[keyof Settings];

interface FormProps {
    settings: Settings;
    traits?: Traits;
    onChange: (part: Partial<Settings>) => void;
}

export function Form({ settings, traits, onChange }: FormProps) {
    const count = (key: KeysOf<number>, label: string) => (
        <input
            key={key}
            type="number"
            min={1}
            aria-label={label}
            value={Number.isNaN(settings[key]) ? "" : settings[key]}
            onInput={({ currentTarget }) => onChange({ [key]: currentTarget.valueAsNumber })}
        />
    );
    const choice = (key: "alpha" | "atlas" | "state", label: string, options: Record<string, string>) => (
        <label class="export-row">
            <span>{label}</span>
            <select value={settings[key]} onChange={({ currentTarget }) => onChange({ [key]: currentTarget.value })}>
                {Object.entries(options).map(([value, text]) => (
                    <option key={value} value={value}>
                        {text}
                    </option>
                ))}
            </select>
        </label>
    );
    const check = (key: KeysOf<boolean>, label: string, help: string) => (
        <label key={key} class="export-check" title={help}>
            <input type="checkbox" checked={settings[key]} onChange={() => onChange({ [key]: !settings[key] })} />
            {label}
        </label>
    );
    const states = traits?.states.map((state) => [state, state]) ?? [];
    const isOneShot = traits?.loops === false;
    return (
        <div class="export-form">
            <Tabs
                label="Format"
                tabs={LAYOUTS}
                selected={settings.layout}
                onSelect={(layout) => onChange({ layout })}
            />
            <p class="hint">{LAYOUTS.find(({ id }) => id === settings.layout)?.hint}</p>
            {settings.layout === "grid" ? (
                <div class="export-row">
                    <span>Columns × rows</span>
                    {count("columns", "Columns")}×{count("rows", "Rows")}
                </div>
            ) : (
                <div class="export-row">
                    <span>Frames</span>
                    {count("frames", "Frames")}
                </div>
            )}
            <div class="export-row">
                <span>Frame size</span>
                {count("width", "Width")}×{count("height", "Height")}
            </div>
            <label class="export-row">
                <span>Length in seconds</span>
                <input
                    type="number"
                    min={0}
                    step="any"
                    placeholder={isOneShot ? "Until it has faded" : "At 30 frames a second"}
                    defaultValue={settings.duration}
                    onInput={({ currentTarget: { value, validity, valueAsNumber } }) =>
                        onChange({ duration: value || validity.badInput ? valueAsNumber : undefined })
                    }
                />
            </label>
            {states.length > 0 && choice("state", "State", Object.fromEntries([["", "base"], ...states]))}
            {choice("alpha", "Background", ALPHAS)}
            {settings.layout !== "numbered" && choice("atlas", "Atlas", ATLASES)}
            <div class="export-checks">
                {!isOneShot && check("loop", "Seamless loop", "The last frame leads into the first")}
                {check("fit", "Fit the whole effect", "Frames all of it from the front, in place of its own camera")}
                {check("fadeEdges", "Fade the edges", "Hides where the frame cuts through smoke or sparks")}
                {check("supersample", "Supersample", "Smooths fine detail, and takes 4 times as long")}
                {check("motionBlur", "Motion blur", "As on film. Takes 16 times as long")}
                {traits?.hasScene && check("scene", "Include the scene", "Keeps solid things, such as logs and ground")}
            </div>
        </div>
    );
}
