import { type Command, InvalidArgumentError, Option } from "commander";
import { DATE_ORDERS, DECIMAL_MARKS, parseZone, type RecordingOptions, type Spelling, TIME_UNITS } from "../formats";
import { type Project, specOf } from "../model";
import type { EncodingOption } from "./encoding-option";

export type SensorOptions = Partial<Spelling> & EncodingOption;

function checkedZone(name: string): string {
  const zone = parseZone(name);
  if (zone.ok) return name;
  throw new InvalidArgumentError(zone.problem);
}

export function addSensorOptions(command: Command): void {
  command
    .optionsGroup("For a sensor log:")
    .addOption(new Option("--date-order <order>", "how to read 01/02/2024").choices(DATE_ORDERS))
    .addOption(new Option("--decimal <mark>", "how to read 1.234 and 1,234").choices(DECIMAL_MARKS))
    .addOption(new Option("--time-unit <unit>", "what a time such as 45352 counts").choices(TIME_UNITS))
    .option("--zone <zone>", "the zone of times that name none, such as Europe/Oslo (default: UTC)", checkedZone);
}

export function readingFor(
  project: Project,
  { dateOrder, decimal, timeUnit, zone, encoding }: SensorOptions,
): RecordingOptions {
  return {
    encoding,
    sensors: { dateOrder, decimal, timeUnit, zone },
    declaredType: (key) => specOf(project, key).type,
  };
}
