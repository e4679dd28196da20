import "./shelf.css";
import pictures from "virtual:shelf-pictures";
import { useSignal } from "@preact/signals";
import { FileUp, FolderOpen, Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { pickFiles } from "../host/files.ts";
import { current, forget, openFiles, openGame } from "../session/game.ts";
import { EDITIONS, type OwnGame, ownGames, WORKBENCH } from "../session/shelf.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { focusMonitor } from "./monitor/monitor.tsx";
import { Thumbnail } from "./thumbnail.tsx";

/** Brings the game into view once it has opened: on a narrow screen the shelf is far below it. */
export async function play(opening: Promise<void>): Promise<void> {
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
  return (
    <button
      type="button"
      class="shelf-card"
      aria-current={current.value?.key === id}
      onClick={() => play(openGame(id))}
    >
      {children}
      <strong>{title}</strong>
      <small>{summary}</small>
    </button>
  );
}

function OwnCard({ id, program, picture }: OwnGame & { id: string }) {
  const { title, screen } = program.game;
  const asking = useSignal(false);
  return (
    <li>
      <Card id={id} title={title} summary={id === WORKBENCH ? "Your latest build." : "From your own ROM."}>
        <Thumbnail frame={picture} screen={screen} />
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
  const own = [...ownGames.value].map(([id, game]) => ({ id, ...game }));
  own.sort((one, other) => one.program.game.title.localeCompare(other.program.game.title));
  return (
    <section class="shelf" aria-label="Games">
      <h2 class="label">Games</h2>
      <ul>
        {own.map((game) => (
          <OwnCard key={game.id} {...game} />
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
          {own.some(({ program }) => program.game.id === "invaders")
            ? "To add more games, drop their ROMs here."
            : "To play the original Space Invaders, drop your own invaders.zip here."}{" "}
          Nothing is uploaded.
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
