import "./export.css";
import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { closeDialog } from "../frame/panels.ts";
import { contents } from "../model/document.ts";
import { state as stageState, view } from "../stage/client.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { download } from "../ui/download.ts";
import { Icon } from "../ui/icon.tsx";
import { Form } from "./form.tsx";
import { useJob } from "./job.ts";
import type { Request, Result } from "./messages.ts";
import { Preview } from "./preview.tsx";
import {
    commandArguments,
    DEFAULT_SETTINGS,
    describeSize,
    frameCount,
    PICTURE_SIZE,
    quoteForShell,
    refusal,
    type Settings,
} from "./settings.ts";

// Only what the user has changed, so that the rest can follow the effect. It outlasts the dialog.
const chosen = signal<Partial<Settings>>({});

function describeBytes(count: number): string {
    return count < 1e6 ? `${Math.ceil(count / 1e3)} KB` : `${(count / 1e6).toFixed(1)} MB`;
}

function Notice({ kind, text }: { kind: "error" | "warning"; text: string }) {
    return (
        <p class={`export-notice ${kind}`} role="alert">
            <Icon name="alert" />
            {text}
        </p>
    );
}

function Files({ files }: Pick<Result, "files">) {
    return (
        <div class="export-files">
            {files.map(({ name, bytes }) => (
                <Button key={name} icon="download" title="Download this file" onClick={() => download(name, bytes)}>
                    {name} <span class="hint">{describeBytes(bytes.length)}</span>
                </Button>
            ))}
        </div>
    );
}

function Progress({ done, total }: { done: number; total: number }) {
    const step = done === 0 ? "Simulating…" : done < total ? `Frame ${done} of ${total}` : "Compressing…";
    return (
        <span class="export-status">
            {done === 0 ? (
                <progress key="waiting" aria-label="Export progress" />
            ) : (
                <progress aria-label="Export progress" max={total} value={done} />
            )}
            {step}
        </span>
    );
}

export function ExportDialog() {
    const source = contents.value;
    const [request, setRequest] = useState<Request>();
    const [state, setState] = useState(stageState.peek());
    const { traits, failure: invalid } = useJob(source);
    const { pictures, result, failure } = useJob(request);
    // Files can be dropped while the dialog is open.
    useLayoutEffect(() => setRequest(undefined), [source]);

    const size = traits?.ownSize ?? (chosen.value.layout === "numbered" ? PICTURE_SIZE : undefined);
    const settings = { ...DEFAULT_SETTINGS, ...size, ...chosen.value, state };
    const refused = invalid ? `The effect has an error: ${invalid}` : refusal(settings);
    const problem = refused ?? failure;
    const isBusy = request && !result && !failure;

    function change(part: Partial<Settings>) {
        chosen.value = { ...chosen.value, ...part };
        setState(part.state ?? state);
        setRequest(undefined);
    }

    // One button that changes its job keeps the keyboard's focus.
    function proceed() {
        if (result) result.files.forEach(({ name, bytes }) => download(name, bytes));
        else setRequest(isBusy ? undefined : { ...source, settings });
    }

    const footer = (
        <>
            {isBusy ? (
                <Progress done={pictures.length} total={frameCount(settings)} />
            ) : (
                <span class="export-status" role="status">
                    {result?.summary ?? (refused ? "" : describeSize(settings))}
                </span>
            )}
            <Button
                variant={isBusy ? "plain" : "primary"}
                icon={result && "download"}
                disabled={!traits || refused !== undefined}
                onClick={proceed}
            >
                {result ? "Download" : isBusy ? "Cancel" : "Render"}
            </Button>
        </>
    );
    return (
        <Dialog title="Export" width={820} onClose={closeDialog} footer={footer}>
            <div class="export">
                <div class="export-side">
                    <Form settings={settings} traits={traits} onChange={change} />
                    {view.peek() && !settings.fit && (
                        <p class="hint">
                            This uses the effect's camera. To export the view that you turned to, first keep it with the
                            viewport's camera button.
                        </p>
                    )}
                    {problem && <Notice kind="error" text={problem} />}
                    {result?.warnings.map((text) => (
                        <Notice key={text} kind="warning" text={text} />
                    ))}
                    <details class="export-command">
                        <summary>The same from the command line</summary>
                        <code>
                            wick
                            {commandArguments(source.name, settings).map((word) => (
                                <>
                                    {" "}
                                    <span>{quoteForShell(word)}</span>
                                </>
                            ))}
                        </code>
                    </details>
                </div>
                <div class="export-result">
                    <Preview
                        pictures={pictures}
                        fps={result?.fps}
                        hint={isBusy ? "" : "Render to see the result here."}
                    />
                    {result && <Files files={result.files} />}
                </div>
            </div>
        </Dialog>
    );
}
