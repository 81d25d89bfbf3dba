import { paint, widthOf } from "./output.ts";
import { clipped, oneLine } from "./text.ts";

interface Progress {
  show: (activity: string) => void;
  stop: () => void;
}

const FRAMES = process.platform === "win32" ? "-\\|/" : "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const CLEAR_LINE = "\r\u001B[K";

const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * One line on stderr that redraws itself and leaves no trace. It changes no mode of the terminal,
 * so a kill leaves the terminal as it was.
 */
export function startProgress(first: string): Progress {
  const stream = process.stderr;
  if (!stream.isTTY || process.env.TERM === "dumb") return { show: () => {}, stop: () => {} };
  const style = paint(stream);
  const startedAt = Date.now();
  let activity = first;
  let frame = 0;
  function draw(): void {
    const spinner = FRAMES.charAt(frame % FRAMES.length);
    frame += 1;
    const time = clock(Math.floor((Date.now() - startedAt) / 1000));
    // The last column stays free, since a full line would wrap.
    const room = widthOf(stream) - `${spinner} ${time} `.length - 1;
    const line = [style.cyan(spinner), style.dim(time), clipped(activity, room)].join(" ");
    stream.write(CLEAR_LINE + line);
  }
  const timer = setInterval(draw, FRAME_MS).unref();
  return {
    show(text) {
      activity = oneLine(text.slice(0, 1000));
      draw();
    },
    stop() {
      clearInterval(timer);
      stream.write(CLEAR_LINE);
    },
  };
}
