import { expose } from "comlink";
import { ContextHost } from "./context-host";

const context = new ContextHost();
expose({ context });
