// CMake builds it from src/physics, and esbuild embeds it.
declare module "physics.wasm" {
  const code: Uint8Array<ArrayBuffer>;
  export default code;
}
