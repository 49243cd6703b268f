import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { inWords } from "./api";

export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren; wide?: boolean }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={props.wide ? "wide" : ""}
      aria-label={props.title}
      onClose={props.onClose}
      onClick={(event) => event.target === dialog.current && props.onClose()}
    >
      <div>
        <h2>{props.title}</h2>
        {props.children}
        <button type="button" class="close quiet" aria-label="Close" onClick={props.onClose}>
          ×
        </button>
      </div>
    </dialog>
  );
}

export type Choice = string | [value: string, label: string];

export function Select(props: { label: string; value: string; choices: Choice[]; onChange: (value: string) => void }) {
  const choices = props.choices.map((one) => (typeof one === "string" ? [one, one] : one));
  return (
    <label class="field">
      <span>{props.label}</span>
      <select
        aria-label={props.label}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value)}
      >
        {choices.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Input(props: { label: string; value: string; hint?: string; onChange: (value: string) => void }) {
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        value={props.value}
        placeholder={props.hint}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function Tick(props: { label: string; value: boolean; onChange: (value: boolean) => void }) {
  return (
    <label class="tick">
      <input type="checkbox" checked={props.value} onChange={(event) => props.onChange(event.currentTarget.checked)} />
      {props.label}
    </label>
  );
}

export function Form(props: { onSubmit: () => void; children: ComponentChildren; class?: string }) {
  const submit = (event: Event) => {
    event.preventDefault();
    props.onSubmit();
  };
  return (
    <form class={props.class ?? "stack"} onSubmit={submit}>
      {props.children}
    </form>
  );
}

export function Alert({ text }: { text: string | undefined }) {
  return text ? (
    <p class="alert" role="alert">
      {text}
    </p>
  ) : null;
}

/** Runs work that may be refused, and keeps why it was. */
export function useAttempt() {
  const [error, setError] = useState("");
  const [isBusy, setBusy] = useState(false);
  async function attempt(work: () => Promise<unknown>) {
    setError("");
    setBusy(true);
    try {
      await work();
    } catch (failure) {
      setError(inWords(failure));
    }
    setBusy(false);
  }
  return { error, isBusy, attempt };
}

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const classes = (...names: (string | false | null | undefined)[]) => names.filter(Boolean).join(" ");
/** For searching: with no capitals or accents. */
export const plain = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
