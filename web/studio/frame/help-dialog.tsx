import { Dialog } from "../ui/dialog.tsx";
import { describeKeys, shortcuts } from "../ui/shortcuts.ts";
import { closeDialog } from "./panels.ts";

export function HelpDialog() {
    const labels = [...new Set(shortcuts.value.map(({ label }) => label))];
    return (
        <Dialog title="Shortcuts" onClose={closeDialog} width={720}>
            <dl class="shortcuts">
                {labels.map((label) => (
                    <div key={label}>
                        <dt>{label}</dt>
                        {shortcuts.value
                            .filter((shortcut) => shortcut.label === label)
                            .map(({ keys }) => (
                                <dd key={keys}>
                                    <kbd>{describeKeys(keys)}</kbd>
                                </dd>
                            ))}
                    </div>
                ))}
            </dl>
        </Dialog>
    );
}
