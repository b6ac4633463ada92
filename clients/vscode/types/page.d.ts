// What passes between src/ui/page.js and media/page.mjs.

/** A form's fields, or an element's data. */
type Values = Record<string, string>;

/** A form that is not saved. `base` is what an editor was opened with. */
interface Draft {
  base?: Values;
  fields?: Values;
}

/** To the page: what to show, how the sending of a form ended, or the answer to a query. */
type PageUpdate =
  | { type: "show"; subject: string; body: string; drafts: Record<string, Draft> }
  | { type: "settled"; form: string; error?: string; isDone: boolean }
  | { type: "answer"; id: number; value?: unknown; error?: string };

/** From the page: what the user did, or what it needs. */
type PageRequest =
  | { type: "load" }
  | { type: "action"; subject: string; action: string; values: Values; form?: string }
  | { type: "draft"; form: string; fields: Values }
  | { type: "discard"; form: string }
  | { type: "query"; id: number; query: string; values: Values }
  | { type: "cancel"; id: number };

/** A book or search hit on the Library page. `target` is what opening it sends back. */
interface ListRow {
  id: number;
  hasFile: boolean;
  html: string;
  target: Values;
}

/** VS Code provides this inside a webview. */
declare function acquireVsCodeApi(): {
  postMessage(request: PageRequest): void;
  setState(state: object): void;
};

/** A place in a book's file. With a length, it is some words. */
interface Spot {
  page: number;
  offset: number;
  length?: number;
}

/** A page as the reader's script gets it. A PDF's has its image as a data URL. */
type FilePage = Almanac.Methods["getPage"]["result"] & { image?: string };
