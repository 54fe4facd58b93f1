import { expose } from "comlink";
import { plannerFor } from "./planner-host";

expose(plannerFor);
