import { Command as Cmdk } from "cmdk";
import { type ReactNode, useEffect, useState } from "react";
import type { App } from "../../app/app";
import { openLesson } from "../../app/lessons/lessons";
import { currentBench } from "../../app/session/workbench";
import type { Command } from "../../app/shell/commands";
import { reportFailure } from "../../app/shell/notices";
import { select, showDialog, showFile } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { familyUsageOf, usageOf } from "../../model";
import { Dialog } from "../widgets/Dialog";
import type { GLOSSARY, Translation } from "../widgets/glossary";
import { useGlossaryTranslation } from "../widgets/glossary-translation";
import { Shortcut } from "../widgets/Tip";
import { TERM_IDS } from "../widgets/terms";
import { commandsOf, runCommand } from "./commands";
import { findCommands } from "./palette-search";

const MOST_OF_A_KIND = 12;
const GLOSSARY_HEADING = "Glossary: Enter opens the lesson";
const close = (app: App): void => showDialog(app, undefined);

function byGroup<T extends Command>(commands: readonly T[]): [string, T[]][] {
  return [...new Set(commands.map(({ group }) => group))].map((name) => [
    name,
    commands.filter(({ group }) => group === name),
  ]);
}

/** A term's entry shows its meaning, and opens its lesson. */
type Entry = Command & { meanings?: string[] };

function glossaryEntries(app: App, english: typeof GLOSSARY, translation: Translation | undefined): Entry[] {
  return TERM_IDS.map((id) => {
    const { word, meaning, lesson } = english[id];
    const translated = translation?.[id];
    return {
      group: GLOSSARY_HEADING,
      title: translated ? `${word} ${translated[0]}` : word,
      meanings: translated ? [meaning, translated[1]] : [meaning],
      run: () => openLesson(app, lesson),
    };
  });
}

/** Empty until the glossary has loaded, which the palette does not wait for. */
function useGlossaryEntries(): Entry[] {
  const app = useApp();
  const [english, setEnglish] = useState<typeof GLOSSARY>();
  const translation = useGlossaryTranslation();
  useEffect(() => {
    reportFailure(
      app,
      import("../widgets/glossary").then((loaded) => setEnglish(loaded.GLOSSARY)),
    );
  }, []);
  return english ? glossaryEntries(app, english, translation?.terms) : [];
}

function matching(app: App, query: string, commands: readonly Command[], glossary: readonly Entry[]): Entry[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [...commands];
  const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  if (words[0] === "glossary") {
    words.shift();
    const named = glossary.filter(({ title }) => matches(title));
    return [...new Set([...named, ...glossary.filter(({ meanings = [] }) => matches(meanings.join(" ")))])];
  }
  const things = (group: string, names: Iterable<string>, open: (name: string) => void): Command[] =>
    [...new Set(names)]
      .filter(matches)
      .sort((a, b) => a.length - b.length)
      .slice(0, MOST_OF_A_KIND)
      .map((title) => ({ group, title, run: () => open(title) }));
  const terms = glossary.filter(({ title }) => matches(title));
  const { project, world, files } = currentBench(app);
  return [
    ...things("Skills", project.skills.keys(), (id) => select(app, { kind: "skill", id })),
    ...things("Facts", [...usageOf(project).keys(), ...familyUsageOf(project).keys(), ...world.facts.keys()], (id) =>
      select(app, { kind: "fact", id }),
    ),
    ...findCommands(commands, words),
    ...terms,
    ...things(
      "Files",
      files.map(({ path }) => path),
      (file) => showFile(app, { file, line: 1 }),
    ),
  ];
}

export function Palette(): ReactNode {
  const app = useApp();
  const [query, setQuery] = useState("");
  const glossary = useGlossaryEntries();
  const showGlossary = { group: "View", title: "Glossary: what the words mean", run: () => setQuery("glossary ") };
  const choose = (command: Command): void => {
    if (command !== showGlossary) close(app);
    runCommand(app, command);
  };
  return (
    <Dialog title="Search and commands" onClose={() => close(app)}>
      <Cmdk label="Search and commands" shouldFilter={false}>
        <Cmdk.Input
          value={query}
          onValueChange={setQuery}
          placeholder="Type a command, a skill, a fact, a file or a term"
        />
        <Cmdk.List>
          <Cmdk.Empty>Nothing matches. Try fewer words.</Cmdk.Empty>
          {byGroup(matching(app, query, [...commandsOf(app), showGlossary], glossary)).map(([group, commands]) => (
            <Cmdk.Group key={group} heading={group}>
              {commands.map((command) => (
                <Cmdk.Item key={command.title} value={`${group} ${command.title}`} onSelect={() => choose(command)}>
                  {command.meanings ? (
                    <span className="glossary-entry">
                      <strong>{command.title}</strong>
                      {command.meanings.map((meaning) => (
                        <span key={meaning}>{meaning}</span>
                      ))}
                    </span>
                  ) : (
                    <span className="grow truncate">{command.title}</span>
                  )}
                  {command.shortcut && <Shortcut keys={command.shortcut} />}
                </Cmdk.Item>
              ))}
            </Cmdk.Group>
          ))}
        </Cmdk.List>
      </Cmdk>
    </Dialog>
  );
}

export function ShortcutList(): ReactNode {
  const app = useApp();
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="Single keys work whenever you are not typing in a field."
      isWide
      onClose={() => close(app)}
    >
      <div className="shortcut-groups">
        {byGroup(commandsOf(app).filter(({ shortcut }) => shortcut)).map(([group, commands]) => (
          <section key={group} className="stack">
            <h3 className="eyebrow">{group}</h3>
            {commands.map(({ title, shortcut = "" }) => (
              <p key={title} className="row">
                <span className="grow">{title}</span>
                <Shortcut keys={shortcut} />
              </p>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
