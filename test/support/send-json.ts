/** Ends a scripted server's response with `value` as its body. */
export function sendJson(response, status, value, headers = {}) {
  response
    .writeHead(status, { "content-type": "application/json", ...headers })
    .end(JSON.stringify(value));
}
