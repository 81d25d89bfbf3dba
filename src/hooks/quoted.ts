/** One line of data, which cannot close the tag that Claude Code puts around a hook's text. */
export const quoted = (value: string | object): string =>
  JSON.stringify(value).replace(/[<>\u007f-\u009f\u2028\u2029]/g, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
