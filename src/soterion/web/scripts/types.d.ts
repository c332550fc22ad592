// Types that all the scripts share. They are read by `npm run check`, and never by a browser.

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
type Message = Element | DocumentFragment;
type Fields = [string, FormDataEntryValue][];
/** `typed` is the form's own fields, without the button that was pressed. */
type Submission = { address: string; fields: Fields; typed?: Fields };
/** A `late` answer was looked up after the reply was lost. It has the reply's headers and no body. */
type Answer = { ok: boolean; status: number; headers: Headers; html: string; content: DocumentFragment; late?: true };
/** A request whose reply has not come. `typing` is the key of its form's draft. */
type Unanswered = { id: string; page: string; typing: string | null; sent: number };
/** One field's values as drawn and as they are now. An edit that `stays` is kept after sending. */
type Edit = { was: string[]; now: string[]; typed?: boolean; stays: boolean };
type Draft = {
  edits: Record<string, Edit>;
  key?: string;
  time?: number;
  slot?: string;
  fields?: Fields;
  reshaped?: boolean;
};
/** One message of the live stream. */
type Update = {
  since: string;
  version: string;
  stamp: string;
  last: number;
  fragments: Record<string, string>;
  entries: string;
};

// The events that the scripts and htmx send.
type HtmxRequest = { elt: HTMLElement; target: HTMLElement; xhr: XMLHttpRequest; requestConfig: { path: string } };
type HtmxEvent = `htmx:${"afterSettle" | "afterSwap" | "beforeSend" | "sendError" | "timeout"}`;
interface GlobalEventHandlersEventMap extends Record<HtmxEvent, CustomEvent<HtmxRequest>> {
  answered: CustomEvent & { target: HTMLElement };
  played: CustomEvent<{ source: HTMLElement; request: Submission; answer: Answer } | null>;
  restored: CustomEvent<Draft> & { target: HTMLFormElement };
  stale: CustomEvent<{ source: HTMLElement; message: HTMLElement }>;
  updated: CustomEvent<Update>;
  "htmx:beforeSwap": CustomEvent<HtmxRequest & { shouldSwap: boolean }>;
  "htmx:oobBeforeSwap": CustomEvent<{ target: HTMLElement; fragment: HTMLElement }>;
}

declare const htmx: {
  ajax(verb: string, path: string, context: { source: Element }): Promise<void>;
  process(element: Element): void;
  swap(target: Element, html: string, how: { swapStyle: string }): void;
};

// The scripts only handle events that happen on elements.
interface UIEvent {
  readonly target: HTMLElement;
}
interface CustomEvent<T> {
  readonly target: HTMLElement;
}
interface SubmitEvent {
  readonly target: HTMLFormElement;
}
type FieldListener = (event: Event & { target: HTMLInputElement; detail?: unknown }) => void;
interface Document {
  addEventListener(type: "input" | "change", listener: FieldListener): void;
}
interface HTMLDialogElement {
  addEventListener(type: "input" | "change", listener: FieldListener): void;
}

// A selector's tag gives the element's type, so "form#chat" finds an HTMLFormElement.
type TagOf<S> = S extends `${infer Start}${"#" | "." | "[" | ":"}${string}` ? TagOf<Start> : S;
type ByTag<Tag> = Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement;
type Selected<S> = S extends `${infer First}, ${infer Rest}`
  ? Selected<First> | Selected<Rest>
  : S extends `${string} ${infer Last}`
    ? Selected<Last>
    : ByTag<TagOf<S>>;
interface ParentNode {
  querySelector<S extends string>(selector: S): Selected<S> | null;
  querySelectorAll<S extends string>(selector: S): NodeListOf<Selected<S>>;
}
interface Element {
  closest<S extends string>(selector: S): Selected<S> | null;
}

// The fields that scripts reach by name. Each script only meets forms that have those not marked optional.
interface HTMLFormControlsCollection {
  ability?: Field;
  "characters.0.name": HTMLInputElement;
  dice: HTMLInputElement;
  feet: HTMLInputElement;
  page: HTMLInputElement;
  price?: HTMLInputElement;
  roll_rest: HTMLInputElement;
  "shown.slot"?: HTMLInputElement;
  span: HTMLInputElement;
  steps: HTMLInputElement;
  text: HTMLInputElement | HTMLTextAreaElement;
}
