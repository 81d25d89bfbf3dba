/** A file's name or a review's goal, as one line of data that cannot close the tag which Claude Code puts around it. */
export const quoted = (value: string | object): string =>
  JSON.stringify(value).replace(/[<>\u007f-\u009f\u2028\u2029]/g, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
