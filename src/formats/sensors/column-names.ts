const TIME =
  /(?:^| )(?:time|date|datetime|timestamp|ts|epoch|unixtime|millis|(?:last|created|recorded) (?:changed|updated|at)|zeit|zeitstempel|datum|fecha|heure)(?: |$)|^t$/;
const SENSOR =
  /^(?:entity|sensor|device|key|name|metric|tag|topic|variable|parameter|channel|field|item|node|station|room|location)(?: ?(?:id|name))?$/;
const VALUE = /^(?:state|value|val|reading|payload|wert|valeur|valor)$/;
const ROW_NUMBER = /^(?:|id|no|nr|row|index|unnamed 0)$/;

/** `entityId`, `ENTITY_ID` and `Entity ID` are one name. */
const words = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

export const namesTime = (name: string): boolean => TIME.test(words(name));
export const namesSensor = (name: string): boolean => SENSOR.test(words(name));
export const namesValue = (name: string): boolean => VALUE.test(words(name));
export const namesRowNumber = (name: string): boolean => ROW_NUMBER.test(words(name));
export const namesEntity = (name: string): boolean => words(name) === "entity id";

/** `Temperature (°C)` becomes `Temperature_°C`. Colons and stars go too, since they mark built-in keys and families. */
export const keyFor = (name: string): string =>
  name
    .normalize("NFC")
    .split(/[\s\p{Cc},=<>!{}()[\]"'*:#]+/u)
    .filter(Boolean)
    .join("_")
    .replace(/^scratch\./, "scratch_");
