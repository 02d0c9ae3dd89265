/** What this browser remembers between visits. */

const KEY = "railbird.table";
const VERSION = 1;
const TABLES_KEPT = 20;
/** As many as the library takes in one request. */
const SECRETS_KEPT = 200;

const FRESH = {
  version: VERSION,
  name: "",
  overlay: true,
  bigBlinds: false,
  /** Each table's id and our secret there, latest first. */
  secrets: /** @type {string[][]} */ ([]),
  /** Our secrets at tables that are no longer listed. They still open our cards in the library. */
  retired: /** @type {string[]} */ ([]),
};

/** Read each time, because another tab may have written. @returns {typeof FRESH} */
function stored() {
  try {
    return { ...FRESH, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return { ...FRESH };
  }
}

export const kept = stored().version > VERSION ? { ...FRESH } : stored();

/** @param {Partial<typeof FRESH>} changes */
export function keep(changes) {
  Object.assign(kept, changes);
  const before = stored();
  if (before.version <= VERSION) localStorage.setItem(KEY, JSON.stringify({ ...before, ...changes }));
}

/** @param {string} table */
export function secretOf(table) {
  return kept.secrets.find(([id]) => id === table)?.[1] ?? null;
}

/** @param {string} table @param {string | null} secret Null forgets the table, and retires its secret. */
export function keepSecret(table, secret) {
  const others = stored().secrets.filter(([id]) => id !== table);
  const secrets = (secret ? [[table, secret], ...others] : others).slice(0, TABLES_KEPT);
  keep({ secrets, retired: everySecret().filter((old) => secrets.every(([, listed]) => listed !== old)) });
}

/** The latest first. */
function everySecret() {
  const { secrets, retired } = stored();
  return [...new Set([...secrets.map(([, secret]) => secret), ...retired])].slice(0, SECRETS_KEPT);
}

/** With this header, the library shows the cards that we held at live tables. */
export function secretsHeader() {
  return { "x-secrets": everySecret().join(",") };
}
