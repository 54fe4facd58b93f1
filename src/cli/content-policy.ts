/**
 * The page's Content Security Policy, which the build writes into index.html and the command sends as a header.
 * A model's endpoint is whatever the user types, so connections stay open. The editor and the menus write styles.
 */
export const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "connect-src 'self' https: http:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");
