import { expose } from "comlink";
import { AnalysisHost } from "./analysis-host";

expose(new AnalysisHost());
