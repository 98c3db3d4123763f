import * as doc from "../model/document.ts";
import { state } from "../model/drafts.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Icon, type IconName } from "../ui/icon.tsx";
import { describeKeys, useShortcut } from "../ui/shortcuts.ts";
import { chooseFiles, finishTyping, save } from "./actions.ts";
import { dialog, jsonOpen } from "./panels.ts";

const show = (name: typeof dialog.value) => () => {
    finishTyping();
    dialog.value = name;
};
const toggleJson = () => (jsonOpen.value = !jsonOpen.value);

interface ToolProps {
    icon: IconName;
    label: string;
    keys: string;
    /** For the tooltip and the list of shortcuts. */
    help: string;
    run: () => void;
    iconOnly?: boolean;
    primary?: boolean;
    pressed?: boolean;
    disabled?: boolean;
}

function Tool({ label, keys, help, run, iconOnly, primary, ...rest }: ToolProps) {
    useShortcut(keys, help, run);
    const title = `${help} (${describeKeys(keys)})`;
    if (iconOnly) return <IconButton label={label} title={title} onClick={run} {...rest} />;
    return (
        <Button variant={primary ? "primary" : "quiet"} title={title} onClick={run} {...rest}>
            <span class="tool-label">{label}</span>
        </Button>
    );
}

export function Toolbar() {
    useShortcut("Mod+Y", "Redo", doc.redo);
    return (
        <header class="toolbar">
            <h1>
                <Icon name="flame" />
                <span class="tool-label">Wick</span>
            </h1>
            <Tool icon="grid" label="Gallery" keys="Mod+G" help="Start from a built-in effect" run={show("gallery")} />
            <Tool icon="folder" label="Open" keys="Mod+O" help="Open an effect, textures or a font" run={chooseFiles} />
            <Tool icon="clock" label="Drafts" keys="Mod+Shift+O" help="Return to earlier work" run={show("drafts")} />
            <Tool
                icon="image"
                label="Files"
                keys="Mod+Shift+F"
                help="List the effect's textures and fonts"
                run={show("files")}
            />
            <span class="divider" />
            <Tool
                iconOnly
                icon="undo"
                label="Undo"
                keys="Mod+Z"
                help="Undo"
                run={doc.undo}
                disabled={!doc.canUndo.value}
            />
            <Tool
                iconOnly
                icon="redo"
                label="Redo"
                keys="Mod+Shift+Z"
                help="Redo"
                run={doc.redo}
                disabled={!doc.canRedo.value}
            />
            <div class="document-name">
                <input
                    aria-label="File name"
                    title="The name to save under"
                    spellcheck={false}
                    maxLength={100}
                    // The name is not in the history, so the field keeps its own undo.
                    onKeyDown={(event) => event.key.toLowerCase() === "z" && event.stopPropagation()}
                    value={doc.name.value}
                    onInput={(event) => doc.rename(event.currentTarget.value)}
                />
                <span class="hint">{{ opened: "", saved: "Saved", unsaved: "Edited" }[state.value]}</span>
            </div>
            <Tool
                icon="code"
                label="JSON"
                keys="Mod+J"
                help="Show or hide the JSON"
                run={toggleJson}
                pressed={jsonOpen.value}
            />
            <span class="divider" />
            <Tool icon="link" label="Share" keys="Mod+K" help="Share as a link" run={show("share")} />
            <Tool icon="download" label="Save" keys="Mod+S" help="Save the effect" run={save} />
            <Tool
                primary
                icon="export"
                label="Export"
                keys="Mod+E"
                help="Export a sheet or frames"
                run={show("export")}
            />
            <Tool iconOnly icon="help" label="Shortcuts" keys="?" help="List the shortcuts" run={show("help")} />
        </header>
    );
}
