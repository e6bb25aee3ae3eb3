/** Hides a secret that an API sends back, so that it reaches neither the ledger nor a log. */

const PLACEHOLDER = '[key]';
/** A token can have thousands of characters. Its start is enough to find it, and what follows goes with it. */
const LONGEST_PATTERN = 200;

/** A shorter secret could be an ordinary word, and hiding it in an answer would damage the data. */
export const isUnmistakable = (secret: string): boolean => secret.length >= 12;

/** A character may come as itself, or escaped as in JSON, in an address or in HTML. */
function anySpelling(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const code = character.charCodeAt(0);
  // Only a password can have such a character, which means nothing in a pattern.
  if (code > 0x7f) return character;
  const hex = code.toString(16).padStart(2, '0');
  const digits = hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
  return `(?:\\\\{1,2}u00${digits}|%(?:25)?${digits}|&#x0*${digits};|&#0*${code};|&[a-z]+;|\\\\{0,3}\\x${hex})`;
}

/** Base64 spells a secret in one of three ways, by where it starts within a longer text such as `user:secret`. */
function base64Spellings(secret: string): string[] {
  return [0, 1, 2].flatMap((offset) => {
    const encoded = Buffer.from(' '.repeat(offset) + secret).toString('base64');
    const middle = encoded.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + secret.length) * 4) / 3));
    return middle.length < 12 ? [] : [middle, middle.replaceAll('+', '-').replaceAll('/', '_')];
  });
}

function patternOf(spelling: string): string {
  const start = [...spelling.slice(0, LONGEST_PATTERN)].map(anySpelling).join('');
  return spelling.length > LONGEST_PATTERN ? `${start}(?:\\\\[/u]|[^\\s"\\\\])*` : start;
}

/** JSON may escape even a letter or a digit. Such escapes are undone first, which leaves the JSON's value as it was. */
const withPlainLetters = (text: string) =>
  text.replace(/\\(?:u00([3-7][\da-f])|.)/gi, (escaped, hex?: string) => {
    const character = hex ? String.fromCharCode(Number.parseInt(hex, 16)) : '';
    return /[a-z\d]/i.test(character) ? character : escaped;
  });

/** No secret may be empty. */
export function hideSecrets(text: string, secrets: string[]): string {
  // One secret may start with another, and its rest must not be left standing.
  const longestFirst = secrets.toSorted((a, b) => b.length - a.length);
  const spellings = new Set(longestFirst.flatMap((secret) => [secret, ...base64Spellings(secret)]));
  if (spellings.size === 0) return text;
  return withPlainLetters(text).replace(new RegExp([...spellings].map(patternOf).join('|'), 'g'), PLACEHOLDER);
}
