import { send } from "./transport.js";

export async function fetchRates(settings, log) {
  const request = { url: settings.ratesUrl, accept: "application/json" };
  try {
    return await send(request, settings);
  } catch (error) {
    log(`Fetching rates failed: ${JSON.stringify(request)}`);
    throw error;
  }
}
