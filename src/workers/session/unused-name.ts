export function unusedName(wanted: string, others: readonly { name: string }[] | Set<string>): string {
  const taken = others instanceof Set ? others : new Set(others.map(({ name }) => name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} (${number})`;
  return name;
}

/** `Session 1 · fork 2`. A fork of a fork takes the next number, so that names stay short. */
export function forkName(parentName: string, rows: readonly { name: string }[]): string {
  const stem = parentName.replace(/ · (fork|branch) \d+$/, "");
  const taken = new Set(rows.map(({ name }) => name));
  let number = 1;
  while (taken.has(`${stem} · fork ${number}`)) number++;
  return `${stem} · fork ${number}`;
}
