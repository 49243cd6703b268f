import { render } from "preact";
import { useEffect, useReducer, useState } from "preact/hooks";
import { classes, counted } from "../common/controls";
import { recall, remember } from "../common/storage";
import { Balance } from "./Balance";
import { Cards } from "./Cards";
import { Decks } from "./Decks";
import { Folder } from "./Folder";
import { Play } from "./Play";
import { Print } from "./Print";
import { Share } from "./Share";
import { Start } from "./Start";
import { Tests } from "./Tests";
import type { OpenTable, Page, Studio } from "./types";
import { type Wanted, Write } from "./Write";

const PAGES: Page[] = ["Write", "Cards", "Decks", "Tests", "Play", "Balance", "Print", "Share"];
const pageInAddress = () => PAGES.find((page) => `#${page.toLowerCase()}` === location.hash) ?? "Write";
const folder = new Folder();

function toggleTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  remember("cardlang theme", (dataset.theme = isDark ? "light" : "dark"));
}

function App() {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [visited] = useState(new Set<Page>());
  const [wanted, setWanted] = useState<Wanted>();
  const [table, setTable] = useState<OpenTable>();
  const [notes, setNotes] = useState<string[]>([]);
  useEffect(() => {
    folder.onChange = onhashchange = () => redraw();
    onbeforeunload = (event) => void (folder.unsaved.length && event.preventDefault());
    void folder.watch();
  }, []);

  const { overview, game } = folder;
  if (!overview)
    return (
      <p class="lobby" role="status">
        {folder.isCutOff ? "The studio has stopped." : "Reading your cards…"}
      </p>
    );
  if (overview.isEmpty)
    return <Start folder={overview.folder} onBegun={(said) => folder.refresh().then(() => setNotes(said))} />;

  const page = pageInAddress();
  visited.add(page);
  document.title = `${game?.title ?? "cardlang"} · ${page}`;
  const studio: Studio = {
    overview,
    game,
    refresh: folder.refresh,
    show(file, line) {
      setWanted({ file, line });
      location.hash = "write";
    },
    sit(opened) {
      setTable(opened);
      location.hash = "play";
    },
  };
  const pages: Record<Page, () => preact.ComponentChildren> = {
    Write: () => <Write studio={studio} folder={folder} wanted={wanted} isShown={page === "Write"} />,
    Cards: () => game && <Cards studio={studio} game={game} />,
    Decks: () => game && <Decks studio={studio} game={game} />,
    Tests: () => game && <Tests studio={studio} game={game} />,
    Play: () => game && <Play studio={studio} game={game} table={table} onLeave={() => setTable(undefined)} />,
    Balance: () => game && <Balance studio={studio} game={game} />,
    Print: () => game && <Print game={game} />,
    Share: () => game && <Share studio={studio} />,
  };
  const errors = overview.problems.filter((one) => one.severity === "error");
  const stuck = folder.unsaved.find((buffer) => buffer.trouble || buffer.conflict);
  const showFirst = () => studio.show(errors[0]?.file ?? "", errors[0]?.from?.[0] ?? 1);
  return (
    <div class="studio" style={{ "--shape": game?.shape }}>
      <header class="bar">
        <h1>{game?.title ?? "cardlang"}</h1>
        <nav aria-label="Pages">
          {PAGES.map((one) => (
            <a key={one} href={`#${one.toLowerCase()}`} aria-current={one === page ? "page" : undefined}>
              {one}
            </a>
          ))}
        </nav>
        <span class={classes("state", (stuck || errors.length > 0) && "bad")} role="status">
          {stuck
            ? "Not saved"
            : folder.unsaved.length
              ? "Saving…"
              : errors.length
                ? counted(errors.length, "error")
                : "Saved"}
        </span>
        <button type="button" class="quiet" aria-label="Light or dark" title="Light or dark" onClick={toggleTheme}>
          ◐
        </button>
      </header>
      {folder.isCutOff && (
        <p class="alert" role="alert">
          The studio has stopped. What you type is kept in this browser, and is saved when you start the studio again.
        </p>
      )}
      {page !== "Write" && errors.length > 0 && !overview.game && (
        <p class="alert" role="alert">
          The files have {counted(errors.length, "error")}
          {game && ", so this shows them as they last were"}.{" "}
          <button type="button" onClick={showFirst}>
            Show the first
          </button>
        </p>
      )}
      {notes.length > 0 && (
        <details class="notice" open>
          <summary>How your sheet was read</summary>
          <pre>{notes.join("\n")}</pre>
          <button type="button" onClick={() => setNotes([])}>
            Close
          </button>
        </details>
      )}
      {[...visited].map((one) => (
        <main key={one} hidden={one !== page} aria-label={one}>
          {pages[one]()}
        </main>
      ))}
    </div>
  );
}

const theme = recall<string>("cardlang theme");
if (theme) document.documentElement.dataset.theme = theme;
// A file that is dropped beside its mark would take the studio's place.
ondragover = ondrop = (event) => void (event.dataTransfer?.types.includes("Files") && event.preventDefault());
render(<App />, document.body);
