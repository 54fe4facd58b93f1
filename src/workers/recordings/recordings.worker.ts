import { expose } from "comlink";
import { recordingsHosts } from "./hosts";

expose(recordingsHosts());
