// How each kind of block starts. The patterns apply to a line without its indent.

/** Three or more backticks or tildes. The rest of a backtick fence's line may hold no backtick. */
export const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
/** A bullet, or a number (the group) with `.` or `)`. */
export const LIST_MARKER = /^(?:[-+*]|(\d{1,9})[.)])(?=[ \t]|$)/;
export const HEADING_MARKER = /^#{1,6}(?=[ \t]|$)/;
/** `===` or `---`, which makes a heading of the paragraph above. */
export const HEADING_UNDERLINE = /^(?:=+|-+)[ \t]*$/;
export const THEMATIC_BREAK = /^([-*_])(?:[ \t]*\1){2,}[ \t]*$/;
/** `$$` or `\[`. */
export const FORMULA_START = /^(\$\$|\\\[)/;

/** A closing fence repeats the opening one's character at least as many times, and has nothing after it. */
export const closesFence = (fence: string, text: string) =>
  text.startsWith(fence) && /^(.)\1*[ \t]*$/.test(text);
