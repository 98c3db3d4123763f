import { useRef } from "preact/hooks";
import { name, text } from "../model/document.ts";
import { toFragment } from "../model/link.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { toast } from "../ui/toast.tsx";
import { openLink, references } from "./actions.ts";
import { closeDialog } from "./panels.ts";

export function ShareDialog() {
    const field = useRef<HTMLInputElement>(null);
    const received = useRef<HTMLInputElement>(null);
    const link = new URL(toFragment(name.value, text.value), location.href).href;
    const needed = [...new Set(references.value.map(({ name }) => name))];
    async function copy() {
        field.current?.select();
        try {
            await navigator.clipboard.writeText(link);
            toast("Copied the link.");
        } catch {
            toast("The browser does not let the studio copy. The link is selected, for you to copy.", "error");
        }
    }
    function open(event: Event) {
        event.preventDefault();
        const pasted = received.current?.value ?? "";
        if (!pasted.includes("effect=")) toast("That link holds no effect.", "error");
        else openLink(pasted);
    }
    return (
        <Dialog title="Share" onClose={closeDialog} width={540}>
            <p class="hint">The effect's text is in the link itself. Nothing is uploaded.</p>
            <div class="link-row">
                <input
                    ref={field}
                    aria-label="Link to this effect"
                    readOnly
                    value={link}
                    onFocus={() => field.current?.select()}
                />
                <Button variant="primary" icon="copy" onClick={copy}>
                    Copy link
                </Button>
            </div>
            {needed.length > 0 && <p class="warning">A link holds no files. Send these with it: {needed.join(", ")}</p>}
            <p class="hint">
                {location.protocol === "file:" &&
                    "This studio is a file on your computer, so others paste your link here, in theirs. "}
                To open a link that you were sent:
            </p>
            <form class="link-row" onSubmit={open}>
                <input ref={received} aria-label="Link to open" placeholder="Paste a link" />
                <Button onClick={open}>Open link</Button>
            </form>
        </Dialog>
    );
}
