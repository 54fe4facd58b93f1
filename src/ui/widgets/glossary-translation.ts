import { useEffect, useState } from "react";
import { useLanguage } from "../../app/lessons/lessons";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import type { Language } from "../../model";
import type { Translation } from "./glossary";

const TRANSLATIONS = {
  "zh-Hant": () => import("./glossary-zh-hant"),
  "zh-Hans": () => import("./glossary-zh-hans"),
};

interface Loaded {
  language: Language;
  terms: Translation;
}

/** The glossary in the language of the lessons. Undefined in English, and until it has loaded. */
export function useGlossaryTranslation(): Loaded | undefined {
  const app = useApp();
  const language = useLanguage();
  const [loaded, setLoaded] = useState<Loaded>();
  useEffect(() => {
    if (language === "en") return;
    reportFailure(
      app,
      TRANSLATIONS[language]().then(({ default: terms }) => setLoaded({ language, terms })),
    );
  }, [language]);
  return loaded?.language === language ? loaded : undefined;
}
