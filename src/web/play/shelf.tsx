import "./shelf.css";
import pictures from "virtual:shelf-pictures";
import { useSignal } from "@preact/signals";
import { FileUp, FolderOpen, Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Game } from "../../arcade/game.ts";
import { pickFiles } from "../host/files.ts";
import { current, forget, openFiles, openGame } from "../session/game.ts";
import { slotsOf } from "../session/saves.ts";
import { EDITIONS, ownGames, WORKBENCH } from "../session/shelf.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { focusMonitor } from "./monitor/monitor.tsx";
import { Thumbnail } from "./thumbnail.tsx";

async function play(opening: Promise<void>): Promise<void> {
  await opening;
  document.querySelector("main")!.scrollTo(0, 0);
  focusMonitor();
}

async function pick(folder: boolean): Promise<void> {
  const files = await pickFiles({ folder });
  if (files.length > 0) await play(openFiles(files));
}

function Card({
  id,
  title,
  summary,
  children,
}: Record<"id" | "title" | "summary", string> & { children: ComponentChildren }) {
  const isCurrent = current.value?.key === id;
  return (
    <button
      type="button"
      class="shelf-card"
      aria-current={isCurrent}
      onClick={() => play(isCurrent ? Promise.resolve() : openGame(id))}
    >
      {children}
      <strong>{title}</strong>
      <small>{summary}</small>
    </button>
  );
}

/** Its picture is that of its latest save. */
function OwnGame({ id, game: { title, screen } }: { id: string; game: Game }) {
  const picture = useSignal(<span class="thumbnail" />);
  const asking = useSignal(false);
  useEffect(() => {
    const refresh = async () => {
      const [latest] = await slotsOf(id);
      if (latest) picture.value = <Thumbnail frame={latest.picture} screen={screen} />;
    };
    void refresh();
    const timer = current.peek()?.key === id ? setInterval(refresh, 5000) : undefined;
    return () => clearInterval(timer);
  }, [current.value]);

  return (
    <li>
      <Card id={id} title={title} summary={id === WORKBENCH ? "Your latest build." : "From your own ROM."}>
        {picture.value}
      </Card>
      <Button kind="quiet" icon={Trash2} label={`Forget ${title}`} onClick={() => (asking.value = true)} />
      {asking.value && (
        <Dialog title="Forget this game?" onClose={() => (asking.value = false)}>
          <div class="stack">
            <p>
              This removes {title} from this browser, with its saves and high scores. Your own files are not touched.
            </p>
            <div class="row">
              <Button kind="primary" onClick={() => forget(id)}>
                Forget
              </Button>
              <Button onClick={() => (asking.value = false)}>Keep</Button>
            </div>
          </div>
        </Dialog>
      )}
    </li>
  );
}

export function Shelf() {
  return (
    <section class="shelf" aria-label="Games">
      <h2 class="label">Games</h2>
      <ul>
        {[...ownGames.value].map(([id, { game }]) => (
          <OwnGame key={id} id={id} game={game} />
        ))}
        {EDITIONS.map(({ id, title, summary }) => (
          <li key={id}>
            <Card id={id} title={title} summary={summary}>
              <img class="thumbnail" src={pictures[id]} alt="" />
            </Card>
          </li>
        ))}
      </ul>
      <footer class="stack">
        <p class="muted">
          To play the original Space Invaders, drop your own <code>invaders.zip</code> here. Nothing is uploaded.
        </p>
        <div class="row">
          <Button icon={FileUp} onClick={() => pick(false)}>
            Open files
          </Button>
          <Button icon={FolderOpen} onClick={() => pick(true)}>
            Folder
          </Button>
        </div>
      </footer>
    </section>
  );
}
