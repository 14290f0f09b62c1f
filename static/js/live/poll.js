// Calls `onChange` with each answer that differs from what the element with this id shows.
// It returns a function that puts the next poll off.
export function poll(id, accept, pause, onChange) {
  let timer;
  const scheduleNext = () => {
    clearTimeout(timer);
    timer = setTimeout(ask, pause);
  };
  async function ask() {
    if (document.hidden) return scheduleNext();
    const { url, etag, gone } = document.getElementById(id).dataset;
    let reached = true;
    try {
      const headers = { Accept: accept, "If-None-Match": etag, Prefer: "return=minimal" };
      const response = await fetch(url, { headers, cache: "no-store", signal: AbortSignal.timeout?.(10_000) });
      if (response.status === 404 || response.redirected) return location.assign(gone ?? url);
      if (response.status === 200) await onChange(response);
      else reached = response.status === 304;
    } catch {
      reached = false;
    }
    document.getElementById("offline")?.toggleAttribute("hidden", reached);
    scheduleNext();
  }
  scheduleNext();
  return scheduleNext;
}
