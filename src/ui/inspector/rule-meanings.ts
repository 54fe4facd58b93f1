export const RULE_MEANINGS = {
  trigger: "A trigger wakes a module when conditions come true or a signal arrives.",
  view: "A view is the part of the world that one consumer may see.",
};
