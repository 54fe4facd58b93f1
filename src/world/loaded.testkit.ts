// Runs before every test file, since tests reduce without waiting.
import { loadWholeReducer } from "./on-demand";

await loadWholeReducer();
