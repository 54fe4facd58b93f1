const TIME =
  /(?:^| )(?:time|date|datetime|timestamp|ts|epoch|unixtime|millis|(?:last|created|recorded) (?:changed|updated|at)|zeit|zeitstempel|datum|fecha|heure)(?: |$)|^t$|(?:[时時][间間刻]戳?|日[期付時]|年月日|タイムスタンプ|날짜|시간|일시)(?: |$)/;
const SENSOR =
  /^(?:entity|sensor|device|key|name|metric|tag|topic|variable|parameter|channel|field|item|node|station|room|location)(?: ?(?:id|name))?$|^(?:设备|設備|[装裝]置|传感器|感測器|機器|デバイス|センサー?)(?: ?id|名[称稱]?|[编編][号號]|番号)?$/;
const VALUE = /^(?:state|value|val|reading|payload|wert|valeur|valor|[数數]?[值値]|测量值|測定値)$/;
const STATE =
  /(?:^| )(?:state|status|mode|action|event|activity|phase|weather|condition|direction|label)(?: |$)|[状狀][态態]|模式|モード|天[气氣気]|[风風]向/;
/** What Home Assistant exports of a thermostat, a humidifier or a water heater, besides its state. */
const ATTRIBUTE = /^(?:(?:current )?(?:temperature|humidity)|target temp (?:high|low)|(?:hvac )?action|(?:\w+ )?mode)$/;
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
export const namesState = (name: string): boolean => STATE.test(words(name));
export const namesAttribute = (name: string): boolean => ATTRIBUTE.test(words(name));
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
