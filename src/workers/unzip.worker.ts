import { expose } from "comlink";
import { unpack } from "./unzip-host";

expose(unpack);
