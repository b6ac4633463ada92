// The page's line to the extension.

const host = acquireVsCodeApi();
/** @type {Map<number, (answer: PageUpdate & {type: "answer"}) => void>} */
const queries = new Map();
let nextId = 1;

// VS Code restores a tab with the window only if it has a state. The real one is in the extension.
host.setState({});

onUpdate((update) => {
  if (update.type !== "answer") return;
  queries.get(update.id)?.(update);
  queries.delete(update.id);
});

/** @param {PageRequest} request */
export function post(request) {
  host.postMessage(request);
}

/** @param {(update: PageUpdate) => void} listener */
export function onUpdate(listener) {
  window.addEventListener("message", ({ data }) => listener(data));
}

/**
 * @param {string} query
 * @param {Values} values
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function ask(query, values, signal) {
  const id = nextId++;
  post({ type: "query", id, query, values });
  return new Promise((resolve, reject) => {
    queries.set(id, ({ value, error }) => (error ? reject(new Error(error)) : resolve(value)));
    signal?.addEventListener("abort", () => {
      if (queries.delete(id)) post({ type: "cancel", id });
      reject(signal.reason);
    });
  });
}
