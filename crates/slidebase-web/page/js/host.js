// Carries questions to `slidebase serve`. The static site has a file of this name that asks a worker instead.

/** @type {import("./api.js").Host} */
export async function send(route, parameters, signal) {
  try {
    // By POST, because a large position does not fit in an address.
    const response = await fetch(`api/${route}`, { method: "POST", body: new URLSearchParams(parameters), signal });
    return await response.json();
  } catch (cause) {
    return { code: "offline", error: String(cause) };
  }
}
