import type { Entry } from "../../analysis";

/** What the body of every kind of row is given. */
export interface BodyProps {
  entry: Entry;
  /** The text that is being searched for. */
  sought: string;
  /** The event at which the search stands, if it is one of this row's. */
  hit: number | undefined;
  /** Undefined until the reader has folded or unfolded the row. */
  isUnfolded: boolean | undefined;
  onFold(isUnfolded: boolean): void;
}
