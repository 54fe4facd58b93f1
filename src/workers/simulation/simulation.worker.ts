import { expose } from "comlink";
import { SimulationHost } from "./simulation-host";

expose(new SimulationHost());
