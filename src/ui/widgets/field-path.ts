export { type FieldPath, formatFieldPath } from "../../model";
