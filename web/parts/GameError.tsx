// An error in a game's code, with its file and line set apart.

const PLACE = /^(.*?\.\w+):(\d+): *(.*)$/s;

export function GameError({ message }: { message: string }) {
  const [, file, line, cause = message] = message.match(PLACE) ?? [];
  return (
    <div className="game-error">
      {file && (
        <p>
          <b>{file}</b>, line {line}
        </p>
      )}
      <pre>{cause}</pre>
    </div>
  );
}
