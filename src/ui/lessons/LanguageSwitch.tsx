import type { ReactNode } from "react";
import { useLanguage } from "../../app/lessons/lessons";
import { useLessons } from "../../app/lessons/progress";
import { useApp } from "../../app/use-app";
import { LANGUAGES, type Language } from "../../model";
import { useWords } from "./words";

const NAMES: Record<Language, string> = { en: "English", "zh-Hant": "繁體中文", "zh-Hans": "简体中文" };

export function LanguageSwitch(): ReactNode {
  const app = useApp();
  return (
    <select
      className="input"
      aria-label={useWords().language}
      value={useLanguage()}
      onChange={({ target }) => useLessons.of(app).setState({ language: target.value as Language })}
    >
      {LANGUAGES.map((language) => (
        <option key={language} value={language} lang={language}>
          {NAMES[language]}
        </option>
      ))}
    </select>
  );
}
