// Buttons and boxes that call an action. On the address that only reads, none of them is drawn.
import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ControlInputs, Outcome } from "../controls.ts";
import { useDraft } from "./draft.ts";
import { STOPPED } from "./live.ts";

export type Call = { [Name in keyof ControlInputs]: [Name, ControlInputs[Name]] }[keyof ControlInputs];

const token = new URLSearchParams(location.search).get("control") ?? "";
export const canAct = token !== "";

/** Shows what came of an action. That outlasts the button, which often goes with the state that it changed. */
export const ShowOutcome = createContext<(outcome: Outcome | undefined) => void>(() => {});

async function post([name, input]: Call): Promise<Outcome> {
  const refusal = (message: string) => ({ done: false, message, warnings: [] });
  try {
    const response = await fetch(`/api/actions/${name}`, {
      method: "POST",
      headers: { "content-type": "application/json", "x-hekate-control": token },
      body: JSON.stringify(input),
      // Under the page's own policy, no-referrer, a browser may send its origin as null.
      referrerPolicy: "strict-origin",
    });
    return response.ok || response.status === 409 ? await response.json() : refusal(await response.text());
  } catch {
    return refusal(STOPPED);
  }
}

/** `act` resolves with whether the call was carried out. While one is under way, it makes no other. */
export function useAct() {
  const show = useContext(ShowOutcome);
  const underWay = useRef(false);
  const [busy, setBusy] = useState(false);
  async function act(call: Call): Promise<boolean> {
    if (underWay.current) return false;
    underWay.current = true;
    setBusy(true);
    show(undefined);
    const outcome = await post(call);
    show(outcome);
    underWay.current = false;
    setBusy(false);
    return outcome.done;
  }
  return { act, busy };
}

type ButtonProps = { onPress(): void; busy?: boolean; main?: boolean; children: ComponentChildren };

/** The second click of a double click does nothing, even where another button has come under the pointer. */
export function Button({ onPress, busy = false, main = false, children }: ButtonProps) {
  return (
    <button type="button" class={main ? "main" : ""} aria-busy={busy} onClick={({ detail }) => detail > 1 || onPress()}>
      {children}
    </button>
  );
}

type ActProps = { label: string; call: Call; main?: boolean; asks?: string; choices?: ComponentChildren };

/** With `asks`, it acts only once the user has said yes to that question. */
export function Act({ label, call, main = false, asks, choices }: ActProps) {
  const { act, busy } = useAct();
  const [asking, ask] = useState(false);
  return (
    <>
      <Button main={main} busy={busy} onPress={() => (asks && !busy ? ask(true) : act(call))}>
        {label}
      </Button>
      {asks && asking && (
        <Confirm question={asks} yes={label} onYes={() => act(call)} onClose={() => ask(false)}>
          {choices}
        </Confirm>
      )}
    </>
  );
}

type ConfirmProps = { question: string; yes: string; onYes(): void; onClose(): void; children: ComponentChildren };

function Confirm({ question, yes, onYes, onClose, children }: ConfirmProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return (
    <dialog ref={dialog} aria-label={question} onClose={onClose}>
      <p>{question}</p>
      {children}
      <div class="controls wrap">
        <Button onPress={close}>Back</Button>
        <Button main onPress={() => [close(), onYes()]}>
          {yes}
        </Button>
      </div>
    </dialog>
  );
}

type SayProps = { about: string; label: string; button: string; call(text: string): Call };

/** A box for a message. What is typed survives a reload, and a refusal. */
export function Say({ about, label, button, call }: SayProps) {
  const id = useId();
  const { act, busy } = useAct();
  const [text, setText] = useDraft(`message ${about}`, "");
  async function send() {
    if (await act(call(text))) setText(() => "");
  }
  return (
    <div class="say">
      <label for={id}>{label}</label>
      <textarea
        id={id}
        rows={2}
        value={text}
        onInput={({ currentTarget: { value } }) => setText(() => value)}
        onKeyDown={(event) => isSubmit(event) && send()}
      />
      <Button main busy={busy} onPress={send}>
        {button}
      </Button>
    </div>
  );
}

export const isSubmit = ({ key, ctrlKey, metaKey }: KeyboardEvent) => key === "Enter" && (ctrlKey || metaKey);
