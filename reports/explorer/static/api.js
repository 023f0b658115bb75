// Requests to the server. A failure is an Error whose message can be shown.

export const SESSION_CONFLICT = "sessionconflict"; // an event on the window
let pinnedSession = "";

// Later requests are answered from this session of the server, or else raise SESSION_CONFLICT.
export function pinSession(session) {
  pinnedSession = session;
}

async function sendRequest(path, query, signal, session = pinnedSession) {
  const params = new URLSearchParams(query);
  params.set("session", session);
  const headers = { "Headwater-Token": localStorage.getItem("token") ?? "" };
  const response = await fetch(`${path}?${params}`, { signal, headers }).catch((error) => {
    throw signal?.aborted
      ? error
      : new Error("Headwater does not answer. Is “headwater serve” still running?");
  });
  if (response.status === 409 && session === pinnedSession) dispatchEvent(new Event(SESSION_CONFLICT));
  if (response.ok) return response;
  const errorBody = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(errorBody.error);
}

export async function fetchJson(path, query, signal) {
  return (await sendRequest(`/api/${path}`, query, signal)).json();
}

// Describes the server's newest session, whichever is pinned.
export async function fetchStatus() {
  return (await sendRequest("/api/status", {}, undefined, "")).json();
}

export async function downloadFile(path, query) {
  const response = await sendRequest(`/download/${path}`, query);
  saveBlob(await response.blob(), response.headers.get("Content-Disposition").split('"')[1]);
}

export function saveBlob(blob, fileName) {
  const link = Object.assign(document.createElement("a"), {
    download: fileName,
    href: URL.createObjectURL(blob),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// Returns a function that aborts the previous request and returns the AbortSignal for the next.
export function createSignalFactory() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
