/** Where a field is in a record: names for maps, and numbers for lists. The whole record's path is empty. */
export type FieldPath = readonly (string | number)[];

/** As an expression spells it, such as `output.flights[0].date`. */
export const formatFieldPath = (path: FieldPath, root = ""): string =>
  path.reduce<string>((text, step) => {
    if (typeof step === "number" || !/^[A-Za-z_]\w*$/.test(step)) return `${text}[${JSON.stringify(step)}]`;
    return text === "" ? step : `${text}.${step}`;
  }, root);
