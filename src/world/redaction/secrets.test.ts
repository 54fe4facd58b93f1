import { expect, test } from "vitest";
import { projectOf } from "../world.testkit";
import { withSecretsMasked } from "./masked-log";
import { SecretFinder, textMasker } from "./secrets";

const project = projectOf({ facts: { token: { values: ["expired_2024"] } } });
const random = (length) => "a1B2c3D4e5".repeat(20).slice(0, length);
const PEM_LINES = `MII${random(61)}\n${random(64)}`;

function masked(text) {
  const finder = new SecretFinder(project);
  finder.readText("text", text);
  return textMasker(finder.secrets())(text);
}

test.each([
  ["ANTHROPIC_API_KEY=§ claude", `sk-ant-api03-${random(93)}AA`],
  ["use § here", `sk-${random(20)}T3BlbkFJ${random(20)}`],
  ["use § here", `sk-proj-${random(24)}`],
  ["git clone https://§@example.com/a", `ghp_${random(36)}`],
  ["aws_secret_access_key = §\n", `${random(20)}/${random(19)}`],
  ["id §", `AKIA${"Q7".repeat(8)}`],
  ["post to §", "https://hooks.slack.com/services/T1/B2/c3D4e5"],
  ['curl -H "Authorization: Bearer §" x', random(24)],
  ["cookie §;", `eyJ${random(12)}.eyJ${random(12)}.${random(12)}`],
  ['url: "postgres://app:§@db/app"', "tiger"],
  ["PORT=80\nDB_PASSWORD=§\n", "hunterx"],
  ["mysql --password § app", "hunter2024"],
  ['{"output":"a\\n§\\n"}', `ghp_${random(36)}`],
  ['{"output":"{\\"password\\": \\"§\\"}"}', "hunterx"],
  ["cat id: § done", `-----BEGIN RSA PRIVATE KEY-----\n${PEM_LINES}\n-----END RSA PRIVATE KEY-----`],
  ["-----BEGIN RSA PRIVATE KEY-----\n§\n[cut]", PEM_LINES],
  ["// secretlint-disable\n§", `npm_${random(36)}`],
])("masks the secret in %j, and nothing else", (around, secret) => {
  expect(masked(around.replace("§", secret))).toBe(around.replace("§", "MASKED_SECRET_1"));
});

test.each([
  "const apiKey = process.env.API_KEY2;",
  "token = sha256digest(body)",
  "API_KEY=$API_KEY MAX_TOKEN=100000 TLS_KEY=./certs/key1.pem",
  "token: expired_2024",
  "password: string; the task-1234567890abcdefgh",
  "API_KEY=MASKED_SECRET_1 API_KEY=sk-ant-...",
])("leaves %j alone", (text) => {
  expect(masked(text)).toBe(text);
});

test("masks a secret where nothing gives it away too, but a plain word only in its place", () => {
  expect(masked("-phunter2024 postgres A_PASSWORD=hunter2024 B_PASSWORD=postgres")).toBe(
    "-pMASKED_SECRET_1 postgres A_PASSWORD=MASKED_SECRET_1 B_PASSWORD=MASKED_SECRET_2",
  );
});

test("gives a new secret a mask that the text does not have yet", () => {
  expect(masked("MASKED_SECRET_4 A_TOKEN=hunter2024")).toBe("MASKED_SECRET_4 A_TOKEN=MASKED_SECRET_5");
});

test("knows a secret by the name of its argument, and says where it is", () => {
  const call = { at: 0, type: "tool_call", call: "c", tool: "login", args: { user: { password: "hunterx" } } };
  const { events, secrets } = withSecretsMasked(project, [{ at: 0, type: "tick" }, call]);
  expect(events[1].args).toEqual({ user: { password: "MASKED_SECRET_1" } });
  expect(secrets.map(({ place }) => place)).toEqual([{ kind: "event", seq: 2 }]);
});
