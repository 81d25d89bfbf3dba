import { send } from "./transport.js";

export async function fetchRates(settings, log) {
  const request = { url: settings.ratesUrl, accept: "application/json" };
  return send(request, settings);
}
