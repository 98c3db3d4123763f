import "./theme.css";
import "./ui/widgets.css";
import "./frame/layout.css";
import { render } from "preact";
import { ExportDialog } from "./export/export.tsx";
import { Frame } from "./frame/frame.tsx";
import { openFirstEffect } from "./frame/start.ts";
import { Gallery } from "./gallery/gallery.tsx";
import { Inspector } from "./inspector/inspector.tsx";
import { LayerList } from "./inspector/layer-list.tsx";
import { startInspector } from "./inspector/start.ts";
import { Stage } from "./stage/stage.tsx";

function Studio() {
    return (
        <Frame
            layers={<LayerList />}
            controls={<Inspector />}
            stage={<Stage />}
            gallery={<Gallery />}
            export={<ExportDialog />}
        />
    );
}

void Promise.all([openFirstEffect(), startInspector()]).then(() => render(<Studio />, document.body));
