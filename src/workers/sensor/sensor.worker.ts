import { expose } from "comlink";
import { SensorHost } from "./sensor-host";

expose(new SensorHost());
