// An author's Markdown, as React elements. HTML in it stays text, and its links cannot run script.

import { memo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

const OUTSIDE_LINK = /^(https?:\/\/|mailto:)/i;
const PLAIN_PATH = /^(\.\/)?[\w-][\w.%-]*(\/[\w-][\w.%-]*)*$/;

/** `version` is that of the game whose pictures the text may show. */
export const Markdown = memo(({ text, version }: { text: string; version: string }) => {
  const components: Components = {
    // The page has headings of its own above these.
    h1: "h3",
    h2: "h3",
    h3: "h4",
    a: ({ href = "", children }) =>
      OUTSIDE_LINK.test(href) ? (
        <a href={href} target="_blank" rel="noreferrer nofollow">
          {children}
        </a>
      ) : (
        children
      ),
    img: ({ src = "", alt }) =>
      PLAIN_PATH.test(src) ? <img src={`/assets/${version}/${src}`} alt={alt} /> : alt,
  };
  return (
    <div className="prose">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
