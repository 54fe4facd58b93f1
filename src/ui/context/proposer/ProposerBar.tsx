export function ProposerBar(): null {
  return null;
}
