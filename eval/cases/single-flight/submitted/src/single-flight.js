export function singleFlight(load) {
  const running = new Map();
  return (key) => {
    let promise = running.get(key);
    if (!promise) {
      promise = Promise.resolve()
        .then(() => load(key))
        .finally(() => running.delete(key));
      running.set(key, promise);
    }
    return promise;
  };
}
