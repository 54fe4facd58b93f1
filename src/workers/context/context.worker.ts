import { expose } from "comlink";
import { ContextHost } from "./context-host";
import { ProposerHost } from "./proposer-host";

const context = new ContextHost();
expose({ context, proposer: new ProposerHost(context) });
