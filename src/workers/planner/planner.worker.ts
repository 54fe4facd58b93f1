import { expose } from "comlink";
import { PlannerHost } from "./planner-host";

expose(PlannerHost);
