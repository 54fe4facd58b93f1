import { expose } from "comlink";
import { zipHost } from "./zip-host";

expose(zipHost);
