export async function send(request, settings) {
  request.headers = { accept: request.accept, authorization: `Bearer ${settings.ratesToken}` };
  const response = await fetch(request.url, { headers: request.headers });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.json();
}
