// Every export, with a preview.
import { useState } from "preact/hooks";
import { type Choice, Form, Input, Select, Tick } from "../common/controls";
import { JobState, useJob } from "./jobs";
import type { Game } from "./types";

export interface Prepared {
  folder: string;
  what: string;
  advice: string;
  download: string;
  pictures: string[];
  page: string | null;
  text: string;
}

export const addressOf = (prepared: Prepared, name: string) => `export/${prepared.folder}/${encodeURIComponent(name)}`;

const FORMATS: Choice[] = [
  ["pdf", "Sheets to print (PDF)"],
  ["png", "A picture of each card (PNG)"],
  ["html", "A gallery in one web page"],
  ["tts", "Tabletop Simulator"],
  ["xlsx", "Spreadsheet (xlsx)"],
  ["csv", "Spreadsheet (CSV)"],
  ["json", "Data for programs (JSON)"],
];
const DRAWN = ["pdf", "png", "html", "tts"];
const ON_PAPER = ["pdf", "png"];
const AS_IT_IS: Choice = ["", "As the game has it"];

interface Setting {
  key: string;
  label: string;
  formats: string[];
  choices?: Choice[];
  hint?: string;
}

const SETTINGS: Setting[] = [
  {
    key: "size",
    label: "Card size",
    formats: DRAWN,
    choices: [AS_IT_IS, "standard", "poker", "bridge", "mini", "tarot", "square", "jumbo"],
  },
  { key: "look", label: "Look", formats: DRAWN, choices: [AS_IT_IS, "classic", "bordered", "low-ink"] },
  {
    key: "paper",
    label: "Paper",
    formats: ["pdf"],
    choices: [
      ["", "A4, or the shop's"],
      ["letter", "Letter"],
      ["a3", "A3"],
      ["card", "One card a page"],
    ],
  },
  {
    key: "shop",
    label: "Print shop",
    formats: ON_PAPER,
    choices: [
      ["", "None"],
      ["gamecrafter", "The Game Crafter"],
      ["makeplayingcards", "MakePlayingCards"],
    ],
  },
  { key: "bleed", label: "Bleed", formats: ON_PAPER, hint: "such as 3mm" },
  { key: "dpi", label: "Dots an inch", formats: ["png"], hint: "300" },
  { key: "url", label: "Where the pictures will be", formats: ["tts"], hint: "https://example.org/cards/" },
  { key: "backs", label: "With backs", formats: ON_PAPER },
  { key: "landscape", label: "Landscape", formats: DRAWN },
  { key: "guides", label: "Show the cut and the safe area", formats: ON_PAPER },
];

export function Print({ game }: { game: Game }) {
  const [to, setTo] = useState("pdf");
  const [deck, setDeck] = useState("");
  const [values, setValues] = useState<Record<string, string | boolean>>({});
  const job = useJob<Prepared>("print");
  const settings = SETTINGS.filter((setting) => setting.formats.includes(to));
  const takesADeck = [...DRAWN, "json"].includes(to) && game.decks.length > 0;
  function prepare() {
    const given = Object.fromEntries(settings.flatMap(({ key }) => (values[key] ? [[key, values[key]]] : [])));
    job.start("export", { wanted: { to, deck: deck && takesADeck ? [deck] : [], ...given } });
  }
  const control = ({ key, label, choices, hint }: Setting) => {
    const shared = { label, onChange: (value: string | boolean) => setValues({ ...values, [key]: value }) };
    if (choices) return <Select key={key} {...shared} choices={choices} value={`${values[key] ?? ""}`} />;
    return hint ? (
      <Input key={key} {...shared} hint={hint} value={`${values[key] ?? ""}`} />
    ) : (
      <Tick key={key} {...shared} value={!!values[key]} />
    );
  };
  const { result } = job;
  return (
    <div class="split reversed">
      <aside class="beside">
        <Form onSubmit={prepare}>
          <Select label="Make" value={to} choices={FORMATS} onChange={setTo} />
          {takesADeck && (
            <Select
              label="Of"
              value={deck}
              choices={[["", "One of each of my cards"], ...new Set(game.decks.map((one) => one.name))]}
              onChange={setDeck}
            />
          )}
          {settings.map(control)}
          <button class="main" disabled={job.isRunning}>
            Preview
          </button>
        </Form>
      </aside>
      <div class="page sunken">
        <JobState job={job} />
        {result ? (
          <Download prepared={result} notes={job.status?.notes} />
        ) : (
          !job.status && <p>Choose what to make, and press Preview.</p>
        )}
        {result?.page && <iframe title="Preview" src={addressOf(result, result.page)} />}
        {result?.text && <pre class="paper">{result.text}</pre>}
        <div class="pages">
          {result?.pictures.map((name) => (
            <img key={addressOf(result, name)} src={addressOf(result, name)} alt={name} />
          ))}
        </div>
      </div>
    </div>
  );
}

export function Download({ prepared, notes }: { prepared: Prepared; notes?: string[] }) {
  return (
    <>
      <div class="toolbar centred">
        <a class="button main" href={addressOf(prepared, prepared.download)} download={prepared.download}>
          Download {prepared.download}
        </a>
        <span role="status">
          It has {prepared.what}. {prepared.advice}
        </span>
      </div>
      {notes
        ?.filter((note) => note.startsWith("warning"))
        .map((note) => (
          <p key={note} class="notice">
            {note}
          </p>
        ))}
    </>
  );
}
