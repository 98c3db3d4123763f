import { files, setFiles } from "../model/document.ts";
import { kindOfFile } from "../model/references.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { chooseFiles, isUsed, missingFiles } from "./actions.ts";
import { closeDialog } from "./panels.ts";

export function FilesDialog() {
    const remove = (name: string) => setFiles(new Map([...files.value].filter(([other]) => other !== name)));
    const add = (
        <Button variant="primary" icon="plus" onClick={chooseFiles}>
            Add files…
        </Button>
    );
    return (
        <Dialog title="Textures and fonts" onClose={closeDialog} footer={add}>
            <p class="hint">
                {files.value.size + missingFiles.value.length === 0 && "This effect needs no files. "}
                Drop images or fonts anywhere on the page. Those that the effect uses are saved with it.
            </p>
            <ul class="entries">
                {missingFiles.value.map((name) => (
                    <li key={name}>
                        <div class="entry">
                            <span>{name}</span>
                            <span class="danger">
                                {kindOfFile(name) === "mesh" ? "Only the wick command reads mesh files" : "Missing"}
                            </span>
                        </div>
                    </li>
                ))}
                {[...files.value].map(([name, bytes]) => (
                    <li key={name}>
                        <div class="entry">
                            <span>{name}</span>
                            <span class="hint">
                                {isUsed(name) ? "In use" : "Not used"} ·{" "}
                                {Math.ceil(bytes.length / 1000).toLocaleString()} kB
                            </span>
                        </div>
                        <IconButton icon="trash" label={`Remove ${name}`} onClick={() => remove(name)} />
                    </li>
                ))}
            </ul>
        </Dialog>
    );
}
