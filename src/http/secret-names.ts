/** Recognizes a secret by the name under which it stands. */

export const SECRET_WORDS =
  'passw(?:or)?d|passphrase|secret|token(?!s)|credential|signature|authorization|cookie|kubeconfig|' +
  '(?:api|access|auth|private|ssh|subscription)[-_]?key';
const SECRET_NAME = new RegExp(SECRET_WORDS, 'i');
/** Such a token only says where the next page begins. */
const PAGING_NAME = /page|next|continu/i;
/** These are secrets in a query, a header or a variable. In an answer, `key` is as often the name of a label. */
const SHORT_SECRET_NAME = /(^|[-_])(key|sig|auth|pass|pwd|jwt)$/i;

export const isSecretField = (name: string): boolean => SECRET_NAME.test(name) && !PAGING_NAME.test(name);
export const isSecretParameter = (name: string): boolean => isSecretField(name) || SHORT_SECRET_NAME.test(name);

/** A shorter value, as in `auth=1`, is not taken for a secret by its name alone. */
export const SHORTEST_GUESS = 8;

/**
 * Returns the secrets that a user has written into a path's query, for an API that takes its key nowhere else. A name
 * such as `key` may be that of a filter, so its value is only suspected.
 */
export function secretsInQuery(path: string): { certain: string[]; suspected: string[] } {
  const parameters = [...new URLSearchParams(/\?.*/.exec(path)?.[0])];
  const valuesOf = (isSecret: (name: string) => boolean) =>
    parameters.flatMap(([name, value]) => (isSecret(name) && value ? value : []));
  return {
    certain: valuesOf(isSecretField),
    suspected: valuesOf(isSecretParameter).filter(({ length }) => length >= SHORTEST_GUESS),
  };
}
