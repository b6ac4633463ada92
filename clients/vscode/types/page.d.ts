// What passes between src/ui/page.js and media/page.js.

/** To the page: what to show, or how the sending of a form ended. */
type PageUpdate = { subject: string; body: string } | { form: string; succeeded: boolean };

/** From the page: what the user did, or the action "load" when it has nothing to show. */
interface PageRequest {
  subject: string;
  action: string;
  values: Record<string, string>;
  form?: string;
}

/** The fields of each unsaved form, by the form's id. */
type Drafts = Record<string, Record<string, string>>;

/** VS Code provides this inside a webview. */
declare function acquireVsCodeApi(): {
  postMessage(request: PageRequest): void;
  getState(): Drafts | undefined;
  setState(drafts: Drafts): void;
};
